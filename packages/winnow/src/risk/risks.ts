import { isCodeName } from "../trim/named.js";
import { isFragment, LONG_LINE_CHARS } from "../trim/rows.js";
import type { Survey } from "../trim/survey.js";
import type { Task } from "../trim/task.js";
import type { Examined } from "./features.js";
import { type Forest, predict } from "./forest.js";
import { WEIGHTS } from "./weights.js";

/** The conversations that the model was fitted to hold few of these, so what a programmer knows of them is added. */
const GENERATED_FACTOR = 0.1;
const PASSING_FACTOR = 0.3;
const HELD_FACTOR = 0.5;
/** Every fresh id looks to the model like a name that will be used, so it is not asked about routine lines. */
const ROUTINE_RISK = 0.0005;
/** A short request that names a declaration of a large file is about that declaration, and little else in the file. */
const FOCUS = { factor: 0.4, minFileChars: 12_000, maxRequestChars: 500 };

let fitted: Forest | undefined;

/** For each block, the chance that the assistant's next steps need it. */
export function risksOf({ survey, task, features }: Examined, forest?: Forest): number[] {
  const { kind, parts, rows, isRepeat } = survey;
  const focus = isFocused(survey, task) ? FOCUS.factor : 1;
  const model = forest ?? (fitted ??= JSON.parse(WEIGHTS) as Forest);
  return features.map(({ vector, lines }, index) => {
    if (parts[index]!.pin > 0) return 1;
    if (isRepeat || parts[index]!.isRoutine) return ROUTINE_RISK;
    const row = rows[parts[index]!.start]!;
    let risk = predict(model, vector) * focus;
    if (kind === "generated") risk *= GENERATED_FACTOR;
    if (lines.passes > 0.99) risk *= PASSING_FACTOR;
    if (lines.seen > 0.99 && kind === "log") risk *= HELD_FACTOR;
    if (isFragment(row)) risk *= Math.min(1, (2 * LONG_LINE_CHARS) / row.lineChars);
    return risk;
  });
}

function isFocused({ kind, parts, result }: Survey, { request }: Task): boolean {
  if (kind !== "code" || result.output.length < FOCUS.minFileChars || request.length > FOCUS.maxRequestChars)
    return false;
  const names = new Set(request.match(/\w+/g)?.filter(isCodeName));
  return parts.some(({ titles }) => titles.some((title) => names.has(title)));
}
