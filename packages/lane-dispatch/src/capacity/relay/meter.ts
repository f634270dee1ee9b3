import type { Failure } from "../../agents/failure.js";
import { addUsage, NO_USAGE, type Usage } from "../../agents/usage.js";
import type { Budget } from "../budget.js";
import { costOf, type Price, reserveFor } from "../cost.js";
import type { ReplyFacts } from "./reply-reader.js";

const MOST_MODELS = 20;
const MODEL_CHARS = 200;

/** Adds up a job's calls, and lets one through only if the day's limit covers it. */
export class Meter {
  usage: Usage | undefined;
  /** True if a whole reply came with no usage, so that the total is a guess. */
  isEstimate = false;
  readonly models = new Set<string>();
  private reservedUsd = 0;

  constructor(private readonly limit?: { budget: Budget; price: Price }) {}

  /** Sets money aside for a call. `release` must follow, whatever the answer. */
  async admit(inputTokens: number): Promise<Failure | undefined> {
    if (!this.limit) return undefined;
    const { budget, price } = this.limit;
    const takenUsd = costOf(this.usage ?? NO_USAGE, price) + this.reservedUsd;
    this.reservedUsd += reserveFor(inputTokens, price);
    const obstacle = await budget.hold(takenUsd, reserveFor(inputTokens, price));
    return obstacle && { kind: "budget", message: obstacle.reason, refillsAt: obstacle.refillsAt };
  }

  release(inputTokens: number): void {
    if (this.limit) this.reservedUsd -= reserveFor(inputTokens, this.limit.price);
  }

  /** Books a reply. One that was cut short is billed all the same, so what it did not report is estimated. */
  record({ model, usage, events }: ReplyFacts, inputTokens: number, isWhole: boolean): Failure | undefined {
    if (model && this.models.size < MOST_MODELS) this.models.add(model.slice(0, MODEL_CHARS));
    const hasInput = usage.input + usage.cacheRead + usage.cacheWrite > 0;
    const input = hasInput ? usage.input : inputTokens;
    const output = isWhole && hasInput ? usage.output : Math.max(usage.output, events);
    this.usage = addUsage(this.usage, { ...usage, input, output });
    if (hasInput || !isWhole) return undefined;
    this.isEstimate = true;
    return this.limit && { kind: "spend-rule", message: "The provider reports no usage, so max_usd cannot be held." };
  }

  /** Writes down what is spent so far, so that other jobs see a reply that cost more than was set aside. */
  async publish(): Promise<void> {
    await this.limit?.budget.settle(costOf(this.usage ?? NO_USAGE, this.limit.price) + Math.max(0, this.reservedUsd));
  }
}
