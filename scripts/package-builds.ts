import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Options } from "tsup";

/** The export condition under which the workspace's own tools read a sibling's source instead of its build. */
export const SOURCE_CONDITION = "@lane-stack/source";

interface Manifest {
  exports?: Record<string, Record<string, string> | string>;
  bin?: Record<string, string>;
}

const SHARED: Options = { format: "esm", target: "node20", removeNodeProtocol: false, silent: true };

/** The builds that the package in the current directory declares: a library for its exports, a bundle for its bins. */
export function packageBuilds(): Options[] {
  const { exports, bin } = JSON.parse(readFileSync("package.json", "utf8")) as Manifest;
  return [...(exports ? [library(exports)] : []), ...(bin ? [bins(bin)] : [])];
}

function library(exports: NonNullable<Manifest["exports"]>): Options {
  const sources = Object.values(exports).flatMap((target) =>
    typeof target === "string" ? [] : (target[SOURCE_CONDITION] ?? []),
  );
  const entry = Object.fromEntries(sources.map((source) => [source.slice("./src/".length, -".ts".length), source]));
  return { ...SHARED, entry, outDir: "dist/lib", clean: true };
}

/** `dist/x.js` is built from `src/bin/x.ts` with all its dependencies inside, which starts several times faster. */
function bins(bin: NonNullable<Manifest["bin"]>): Options {
  return {
    ...SHARED,
    entry: Object.values(bin).map((path) => `src/bin/${basename(path, ".js")}.ts`),
    outDir: "dist",
    noExternal: [/.*/],
    // CommonJS dependencies use `require` and `__filename`, which an ES module lacks.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url), __filename = import.meta.filename;',
    },
    esbuildOptions(options) {
      options.conditions = [SOURCE_CONDITION, "module"];
      options.chunkNames = "chunks/[name]-[hash]";
    },
  };
}
