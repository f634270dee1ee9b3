import { isFragment, LONG_LINE_CHARS } from "../trim/rows.js";
import type { Survey } from "../trim/survey.js";
import type { PartFeatures } from "./features.js";
import { type Forest, predict } from "./forest.js";
import { WEIGHTS } from "./weights.js";

/** The conversations that the model was fitted to hold few of these, so what a programmer knows of them is added. */
const GENERATED_FACTOR = 0.1;
const PASSING_FACTOR = 0.3;
const HELD_FACTOR = 0.5;

let fitted: Forest | undefined;

/** For each block, the chance that the assistant's next steps need it. */
export function risksOf({ kind, parts, rows }: Survey, features: readonly PartFeatures[], forest?: Forest): number[] {
  const model = forest ?? (fitted ??= JSON.parse(WEIGHTS) as Forest);
  return features.map(({ vector, lines }, index) => {
    const row = rows[parts[index]!.start]!;
    let risk = predict(model, vector);
    if (kind === "generated") risk *= GENERATED_FACTOR;
    if (lines.passes > 0.99) risk *= PASSING_FACTOR;
    if (lines.seen > 0.99 && kind === "log") risk *= HELD_FACTOR;
    if (isFragment(row)) risk *= Math.min(1, (2 * LONG_LINE_CHARS) / row.lineChars);
    return risk;
  });
}
