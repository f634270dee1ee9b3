import { isDeepStrictEqual } from "node:util";
import { InputError } from "@lane-stack/host";
import { formatIni, formatToml, type Ini, parseIni, parseToml, type Table, tableAt } from "@lane-stack/host/manifests";
import * as z from "zod";

/**
 * Gives the work's manifest with the base's scripts and tool settings, or undefined if it has them already.
 * `base` is empty where the manifest is new.
 */
type Merger = (base: string, work: string) => string | undefined;

/** A manifest is put back only in part, because the work may need the dependencies that it added. */
export const MANIFEST_MERGERS: ReadonlyMap<string, Merger> = new Map([
  ["package.json", mergePackageJson],
  ["pyproject.toml", wholeUnlessReadable(mergePyproject)],
  ["setup.cfg", wholeUnlessReadable(mergeIni)],
  ["tox.ini", wholeUnlessReadable(mergeIni)],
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
const PYTHON_TOOLS = ["pytest", "coverage", "ruff", "mypy", "pyright", "pylint", "tox", "poe"];
/** The sections of `setup.cfg` that describe the package and its dependencies. Any other may steer a tool. */
const PACKAGE_SECTION = /^(?:metadata|options(?:\..*)?)$/;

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
  const [base, work] = [parseToml(baseText, "pyproject.toml"), parseToml(workText, "pyproject.toml")];
  const tools = (manifest: Table, areSettings: boolean): Table =>
    Object.fromEntries(
      Object.entries(tableAt(manifest, "tool")).filter(([name]) => PYTHON_TOOLS.includes(name) === areSettings),
    );
  if (isDeepStrictEqual(tools(base, true), tools(work, true))) return undefined;
  return formatToml({ ...work, tool: { ...tools(work, false), ...tools(base, true) } });
}

function mergeIni(baseText: string, workText: string): string | undefined {
  const [base, work] = [parseIni(baseText, "the base's file"), parseIni(workText, "the work's file")];
  const sections = (file: Ini, areSettings: boolean): Ini =>
    new Map([...file].filter(([name]) => PACKAGE_SECTION.test(name) !== areSettings));
  if (isDeepStrictEqual(sections(base, true), sections(work, true))) return undefined;
  return formatIni(new Map([...sections(work, false), ...sections(base, true)]));
}

/** A tool may still read what we cannot, so such a file is put back whole. */
function wholeUnlessReadable(merge: Merger): Merger {
  return (base, work) => {
    try {
      return merge(base, work);
    } catch (error) {
      if (error instanceof InputError) return base;
      throw error;
    }
  };
}
