import type { Failure } from "../agents/failure.js";
import type { Fields } from "../agents/fields.js";
import type { Budget } from "../capacity/budget.js";
import { computeCost, type Price, SHORTEST_REPLY_TOKENS, worstInputCost } from "../capacity/cost.js";
import { InputBound, splitRequest } from "./input-bound.js";
import type { Bill } from "./meter.js";
import { limitReply, replyRange } from "./reply-limit.js";
import type { RelayedCall } from "./upstream.js";

const LONG_CACHE = '"ttl":"1h"';

/** Makes a call for a reply of `replyTokens` at most, and resolves with its bill unless it was refused. */
type SendCall = (body: Fields, replyTokens: number) => Promise<Bill | undefined>;

export interface LimitTerms {
  budget: Budget;
  price: Price;
  contextTokens: number;
  /** The longest reply of a call that states no limit. */
  replyTokens: number;
  /** What a call can be billed for beyond its reply's limit. */
  unlimitedTokens: number;
}

/** Lets a call through only once the most that it can cost is set aside, with its reply cut to fit if need be. */
export class SpendLimit {
  readonly #input: InputBound;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly terms: LimitTerms,
    private readonly baseUrl: string,
  ) {
    this.#input = new InputBound(terms.contextTokens);
  }

  /** A job's calls take turns. */
  admit(call: RelayedCall, send: SendCall): Promise<Failure | undefined> {
    const admitted = this.#turn.then(() => this.#pay(call, send));
    this.#turn = admitted.catch(() => undefined);
    return admitted;
  }

  async #pay({ route, body, signal }: RelayedCall, send: SendCall): Promise<Failure | undefined> {
    const { budget, price, replyTokens, unlimitedTokens } = this.terms;
    const parts = splitRequest(body);
    const inputUsd = worstInputCost(this.#input.mostTokens(parts), price, JSON.stringify(body).includes(LONG_CACHE));
    const tokenUsd = price.out / 1e6;
    const fixedUsd = inputUsd + unlimitedTokens * tokenUsd;
    const { least, most } = replyRange(route, body, replyTokens);
    const mostUsd = fixedUsd + most * tokenUsd;
    const heldUsd = await budget.holdForCall(fixedUsd + least * tokenUsd, mostUsd, signal);
    if (typeof heldUsd !== "number") return { kind: "budget", message: heldUsd.reason, refillsAt: heldUsd.refillsAt };

    const tokens = heldUsd === mostUsd ? most : Math.floor((heldUsd - fixedUsd) / tokenUsd);
    let chargedUsd = heldUsd;
    try {
      const bill = await send(limitReply(route, body, tokens, this.baseUrl), tokens + unlimitedTokens);
      const costUsd = bill ? computeCost(bill.usage, price) : 0;
      // A provider may go on with a call whose end we never saw, and bill all of it.
      chargedUsd = bill?.isFinal === false ? Math.max(costUsd, heldUsd) : costUsd;
      if (bill?.countedInput) this.#input.noteCount(parts, bill.countedInput);
      // A clear overrun counts even if a cached input happened to pay for it: the next one may not be so small.
      const toleratedTokens = tokens + unlimitedTokens + (costUsd <= heldUsd ? SHORTEST_REPLY_TOKENS : 0);
      if (!bill || bill.usage.output <= toleratedTokens) return undefined;
      const message = `The provider billed ${bill.usage.output} tokens for a reply limited to ${tokens}, so max_usd cannot be held. Use a model that keeps to its limit, or --may-spend metered.`;
      return { kind: "spend-rule", message };
    } finally {
      await budget.settle(chargedUsd);
    }
  }
}
