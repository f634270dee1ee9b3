import { runningTotals } from "../trim/totals.js";
import type { Survey } from "../trim/survey.js";
import type { Task } from "../trim/task.js";
import { type LineFeatures, lineFeatures } from "./line-features.js";
import { mentionsOf } from "./mentions.js";
import { resultFeatures } from "./result-features.js";
import { tokenFeatures } from "./token-features.js";

export interface PartFeatures {
  /** What the model reads. After any change to these or their order, fit it again with `bench/fit/trim/fit.ts`. */
  vector: number[];
  lines: LineFeatures;
}

/** All that is known about a result before anything is decided. */
export interface Examined {
  survey: Survey;
  task: Task;
  features: PartFeatures[];
}

const INPUT_CHARS = 2000;

export function featuresOf(survey: Survey, task: Task): PartFeatures[] {
  const { parts, rows, result } = survey;
  const input = Object.values(result.input).filter((value) => typeof value === "string");
  const mentions = mentionsOf(task, input.join(" ").slice(0, INPUT_CHARS));
  const tokens = tokenFeatures(parts, mentions);
  const lines = lineFeatures(survey, mentions);

  const pull = around(tokens.map((part) => part.pull));
  const words = around(tokens.map((part) => part.requestWords / 2 + part.intentWords + part.saidWords / 2));
  const pins = around(parts.map(({ pin }) => Number(pin > 0)));
  const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / parts.length;
  const rareNames = mean(tokens.map((part) => part.rareNames)) + 0.1;
  const [meanPull, meanWords] = [pull(0, parts.length), words(0, parts.length) + 0.01];
  // Rounded, since exact figures would let a model tell one result from another and learn them by heart.
  const shared = [
    ...Object.values(resultFeatures(survey, task)),
    Math.round(2 * Math.log2(meanPull + 0.001)),
    Math.round((12 * mean(tokens.map((part) => part.rareSaid))) / rareNames),
    Math.round((8 * mean(tokens.map((part) => part.rareSeen))) / rareNames),
    Math.round(8 * mean(lines.map((part) => part.seen))),
    Math.round(8 * mean(lines.map((part) => part.passes))),
  ];

  return parts.map(({ start, end, chars, section, titles }, index) => {
    const own = [
      chars,
      start,
      rows.length - end,
      start / rows.length,
      titles.length,
      start - parts[section]!.start,
      tokens[section]!.titleMatch,
      tokens[section]!.pull,
      pull(index, 1),
      pull(index, 4),
      words(index, 0) / meanWords,
      words(index, 1),
      words(index, 4) / meanWords,
      pins(index, 2),
    ];
    return {
      vector: own.concat(Object.values(tokens[index]!), Object.values(lines[index]!), shared),
      lines: lines[index]!,
    };
  });
}

/** The mean of the values within `reach` of an index. */
function around(values: readonly number[]): (index: number, reach: number) => number {
  const totals = runningTotals(values);
  return (index, reach) => {
    const [from, to] = [Math.max(0, index - reach), Math.min(values.length, index + reach + 1)];
    return (totals[to]! - totals[from]!) / (to - from);
  };
}
