import { writeFileSync } from "node:fs";
import type { Features } from "../../../packages/router/src/classifier/features.js";
import type { Model } from "../../../packages/router/src/classifier/model.js";

const FOLDER = new URL("../../../packages/router/src/classifier/", import.meta.url);
const HEADER = "// Written by bench/fit/route/main.ts.";

export function writeModel({ stems, ...weights }: Model): void {
  const literal = JSON.stringify(weights, null, 2)
    .replace(/"(\w+)":/g, "$1:")
    .replace(/([\d}])\n/g, "$1,\n");
  writeFileSync(new URL("weights.ts", FOLDER), `${HEADER}\nexport const WEIGHTS = ${literal};\n`);
  const table = `export const STEM_WEIGHTS = \`\n${pack(stems)}\`;`;
  writeFileSync(new URL("stem-weights.ts", FOLDER), `${HEADER}\n${table}\n`);
}

/** The form that `unpackStems` reads. */
function pack(weights: Features): string {
  const levels = [...new Set(Object.values(weights))].sort((a, b) => b - a);
  const stems = Object.keys(weights).sort();
  const text = levels.map((level) => `=${level} ${stems.filter((stem) => weights[stem] === level).join(" ")}`);
  return `${text.join(" ")} `.replace(/(.{1,118}) /g, "$1\n");
}
