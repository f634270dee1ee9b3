import { isDeepStrictEqual } from "node:util";
import * as z from "zod";

/** Gives the work's manifest with the base's scripts and tool settings, or undefined if it has them already. */
type Merger = (base: string, work: string) => string | undefined;

/** A manifest is put back only in part, because the work may need the dependencies that it added. */
export const MANIFEST_MERGERS: ReadonlyMap<string, Merger> = new Map([
  ["package.json", mergePackageJson],
  ["pyproject.toml", mergePyproject],
]);

const TOOL_KEYS = [
  "jest",
  "mocha",
  "ava",
  "nyc",
  "c8",
  "eslintConfig",
  "eslintIgnore",
  "prettier",
  "config",
  "workspaces",
];
const RUN_UNASKED = /^(?:(?:pre|post)?(?:install|prepare)|dependencies)$/;
/** What `npm init` writes. It is no test, so replacing it weakens nothing. */
const PLACEHOLDER = "Error: no test specified";
/** A dependency that comes from a folder, a URL or another name could be a stand-in for the test runner. */
const STAND_IN = /^(?!workspace:|catalog:)[^:/]*[:/]/;
const TOOL_TABLE = /^\[+\s*tool\s*(?:\]|\.\s*["']?(?:pytest|coverage|ruff|mypy|pyright|pylint|tox|poe))/;

const names = z.record(z.string(), z.string()).optional();
const packageSchema = z.looseObject({ scripts: names, dependencies: names, devDependencies: names });

export function readPackageJson(text: string): z.output<typeof packageSchema> | undefined {
  try {
    return packageSchema.parse(JSON.parse(text.replace(/^\uFEFF/, "")));
  } catch {
    return undefined;
  }
}

function mergePackageJson(baseText: string, workText: string): string | undefined {
  const [base, work] = [readPackageJson(baseText), readPackageJson(workText)];
  if (!base) return undefined;
  if (!work) return baseText;
  const kept = Object.entries(base.scripts ?? {}).filter(([, script]) => !script.includes(PLACEHOLDER));
  const isHook = (name: string): boolean =>
    RUN_UNASKED.test(name) || kept.some(([script]) => name === `pre${script}` || name === `post${script}`);
  const scripts = Object.fromEntries([
    ...Object.entries(work.scripts ?? {}).filter(([name]) => !isHook(name)),
    ...kept,
  ]);
  const merged = structuredClone(work);
  if (work.scripts || kept.length > 0) merged.scripts = scripts;
  for (const key of TOOL_KEYS) {
    if (key in base) merged[key] = base[key];
    else delete merged[key];
  }
  for (const group of [merged.dependencies ?? {}, merged.devDependencies ?? {}]) {
    for (const [name, range] of Object.entries({ ...base.dependencies, ...base.devDependencies })) {
      if (STAND_IN.test(group[name] ?? "")) group[name] = range;
    }
  }
  return isDeepStrictEqual(merged, work) ? undefined : `${JSON.stringify(merged, undefined, 2)}\n`;
}

function mergePyproject(baseText: string, workText: string): string | undefined {
  const tables = (text: string, ofTools: boolean): string =>
    text
      .split(/^(?=\[)/m)
      .filter((table) => TOOL_TABLE.test(table) === ofTools)
      .map((table) => `${table.trimEnd()}\n`)
      .join("\n");
  const settings = tables(baseText, true);
  return settings === tables(workText, true) ? undefined : `${tables(workText, false)}\n${settings}`;
}
