import { archiveId } from "../archive/id.js";
import { type Examined, featuresOf } from "../risk/features.js";
import { risksOf } from "../risk/risks.js";
import type { ToolResult } from "../text/kind.js";
import { chooseRuns } from "./choose.js";
import { applyCuts, type Cut, cutsOf, lostTailCut } from "./cuts.js";
import { isReadAgain, isRepeat, isTrimmable } from "./exempt.js";
import type { Message } from "./messages.js";
import { checkOptions, type TrimOptions } from "./options.js";
import { type Survey, surveyOf } from "./survey.js";
import { taskOf } from "./task.js";

export interface TrimInput extends Omit<ToolResult, "tool" | "input"> {
  /** "Read", "Bash" (the default) or "Grep". */
  tool?: string;
  input?: ToolResult["input"];
  /** The conversation before this result. */
  messages?: readonly Message[];
  /** What the output is wanted for, in place of the last request in `messages`. */
  request?: string;
}

export interface Trimmed {
  text: string;
  cuts: Cut[];
}

/** How many characters must be saved to be worth hiding one needed block. `bench/fit/trim/fit.ts` shows the curve. */
const PRICE_CHARS = 6000;
/** Far more than any cut can gain, and ten times more for each stronger pin. */
const PIN_RISK = 100;
const MAX_OUTPUT_CHARS = 32_000_000;
const MAX_OUTPUT_LINES = 2_000_000;
const SQUEEZE_STEPS = 14;
const LOWEST_PRICE_CHARS = 1e-8;

/** Decides what to hide, and archives nothing: its stubs lead nowhere until the output is archived. */
export function planTrim(input: TrimInput, options: TrimOptions = {}): Trimmed {
  const examined = examine(input, options);
  return examined ? decide(examined, risksOf(examined), options) : { text: input.output, cuts: [] };
}

/** Nothing, for a result that stays whole. */
export function examine(given: TrimInput, options: TrimOptions): Examined | undefined {
  const { tool = "Bash", input = {}, output, isError, messages = [], request } = given;
  if (typeof output !== "string") throw new TypeError(`output must be a string, but is ${typeof output}.`);
  const { minChars, maxChars } = checkOptions(options);
  const result = { tool, input, output, isError };
  if (output.length > MAX_OUTPUT_CHARS || hasTooManyLines(output)) return undefined;
  const mayStay = output.length <= maxChars;
  if (mayStay && (output.length < minChars || !isTrimmable(result) || isReadAgain(result, messages))) return undefined;
  const task = taskOf(request === undefined ? messages : [...messages, { role: "user", content: request }]);
  const survey = surveyOf(result, task, isRepeat(result, messages));
  return { survey, task, features: featuresOf(survey, task) };
}

function hasTooManyLines(output: string): boolean {
  return output.length >= MAX_OUTPUT_LINES && output.split("\n", MAX_OUTPUT_LINES + 1).length > MAX_OUTPUT_LINES;
}

export function decide({ survey, features }: Examined, risks: readonly number[], options: TrimOptions): Trimmed {
  const { strength, maxChars } = checkOptions(options);
  const { output, isError } = survey.result;
  const pinned = withPins(survey, risks);
  let [low, high] = [LOWEST_PRICE_CHARS, PRICE_CHARS / strength];
  const runs = chooseRuns(survey, pinned, high);
  // Most results stay whole, and need no id.
  if (runs.length === 0 && !isError && output.length <= maxChars) return { text: output, cuts: [] };

  const id = archiveId(output);
  const lostTail = isError ? lostTailCut(output, id) : undefined;
  const at = (price: number, chosen = chooseRuns(survey, pinned, price)): Trimmed => {
    const cuts = cutsOf(survey, features, chosen, id);
    if (lostTail && !cuts.some(({ start, end }) => start <= lostTail.start && lostTail.start < end))
      cuts.push(lostTail);
    cuts.sort((a, b) => a.start - b.start);
    return { text: applyCuts(output, cuts), cuts };
  };

  const usual = at(high, runs);
  if (usual.text.length <= maxChars) return usual;
  let fitting = at(low);
  for (let step = 0; step < SQUEEZE_STEPS; step++) {
    const price = Math.sqrt(low * high);
    const tried = at(price);
    if (tried.text.length <= maxChars) [fitting, low] = [tried, price];
    else high = price;
  }
  return fitting;
}

/** Among equal pins the first and the last rank highest: the first failure is the cause, the last the outcome. */
function withPins({ parts }: Survey, risks: readonly number[]): number[] {
  const totals = new Map<number, number>();
  const orders = parts.map(({ pin }) => totals.set(pin, (totals.get(pin) ?? 0) + 1).get(pin)!);
  return parts.map(({ pin }, index) => {
    if (pin === 0) return risks[index]!;
    const fromEdge = Math.min(orders[index]!, 1 + totals.get(pin)! - orders[index]!);
    return PIN_RISK * 10 ** pin * (1 + 8 / Math.sqrt(fromEdge));
  });
}
