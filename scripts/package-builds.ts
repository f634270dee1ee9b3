import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, relative, resolve } from "node:path";
import type { Options } from "tsup";

/** The export condition under which the workspace's own tools read a sibling's source instead of its build. */
export const SOURCE_CONDITION = "@lane-stack/source";

interface Manifest {
  exports?: Record<string, Record<string, string> | string>;
  bin?: Record<string, string>;
}

const SHARED: Options = { format: "esm", target: "node20", removeNodeProtocol: false, silent: true };

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** Names stay, so that a stack trace can still be read. */
const COMPACT = { minifyWhitespace: true, minifySyntax: true, lineLimit: 200 };

const OWN_URL = 'const __url = require("node:url").pathToFileURL(__filename).href;';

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
  return { ...SHARED, entry, outDir: "dist/lib", clean: true, esbuildPlugins: [bundleForBrowser] };
}

/** `dist/x.js` is built from `src/bin/x.ts` with all its dependencies inside, which starts several times faster. */
function bins(bin: NonNullable<Manifest["bin"]>): Options {
  return {
    ...SHARED,
    entry: Object.values(bin).map((path) => `src/bin/${basename(path, ".js")}.ts`),
    outDir: "dist",
    noExternal: [/.*/],
    outExtension: () => ({ js: ".cjs" }),
    esbuildPlugins: [bundleForBrowser, separateZodMini, yamlAsModules, startFromCache],
    esbuildOptions(options) {
      options.conditions = [SOURCE_CONDITION, "module"];
      options.chunkNames = options.entryNames = "chunks/[name]-[hash]";
    },
  };
}

/**
 * Puts `start-bin.ts` in front of each bin. That takes CommonJS, which V8 can cache, and esbuild splits only ES modules,
 * so the chunks are converted afterwards.
 */
const startFromCache: Plugin = {
  name: "start-from-cache",
  setup(build) {
    const { esbuild } = build;
    const starter = readFileSync("../../scripts/start-bin.ts", "utf8");
    build.onEnd(async ({ outputFiles = [], metafile }) => {
      const converted = outputFiles.map(async ({ path, text }) => {
        const { code } = await esbuild.transform(text, {
          ...COMPACT,
          format: "cjs",
          target: "node20",
          supported: { "dynamic-import": false },
          define: { "import.meta.filename": "__filename", "import.meta.url": "__url" },
          logOverride: { "empty-import-meta": "error" },
          banner: `"use strict";${text.includes("import.meta.url") ? OWN_URL : ""}`,
        });
        return toFile(path, code);
      });
      const starters = Object.entries(metafile?.outputs ?? {}).flatMap(([chunk, { entryPoint }]) => {
        if (!entryPoint?.startsWith("src/bin/")) return [];
        const define = { FIRST_CHUNK: JSON.stringify(basename(chunk)) };
        const { code } = esbuild.transformSync(starter, { loader: "ts", define, banner: "#!/usr/bin/env node" });
        return toFile(resolve("dist", `${basename(entryPoint, ".ts")}.js`), code);
      });
      outputFiles.splice(0, Infinity, ...starters, ...(await Promise.all(converted)));
    });
  },
};

function toFile(path: string, text: string): { path: string; text: string; contents: Uint8Array; hash: string } {
  return { path, text, contents: Buffer.from(text), hash: "" };
}

/**
 * Gives `zod/mini` its own copy of the core of zod, cut down to what it uses. The copy that full zod needs is five times the
 * size, and a job that only reads stored state would load all of it.
 */
const separateZodMini: Plugin = {
  name: "separate-zod-mini",
  setup(build) {
    const namespace = "zod-mini";
    const place = (path: string): { path: string; namespace: string; sideEffects: false } => ({
      path,
      namespace,
      sideEffects: false,
    });
    build.onResolve({ filter: /^zod\/mini$/ }, ({ path, importer }) =>
      place(
        createRequire(importer)
          .resolve(path)
          .replace(/\.cjs$/, ".js"),
      ),
    );
    build.onResolve({ filter: /^\./, namespace }, ({ path, importer }) => place(join(importer, "..", path)));
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: readFileSync(path) }));
  },
};

/**
 * The YAML library gives Node a CommonJS build, which cannot be cut down and reads the environment for every token. Its
 * other build is the same code as ES modules.
 */
const yamlAsModules: Plugin = {
  name: "yaml-as-modules",
  setup(build) {
    build.onResolve({ filter: /^yaml$/ }, ({ importer }) => ({
      path: join(createRequire(importer).resolve("yaml/package.json"), "../browser/index.js"),
    }));
  },
};

/** `import text from "./x.ts?bundled"` gives that script or style sheet, built for the browser. */
const bundleForBrowser: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "bundle-for-browser",
  setup(build) {
    const [namespace, suffix] = ["browser", /\?bundled$/];
    // A relative path keeps this machine's folders out of the output.
    build.onResolve({ filter: suffix }, ({ path, resolveDir }) => ({
      path: relative(".", join(resolveDir, path)),
      namespace,
    }));
    build.onLoad({ filter: /./, namespace }, async ({ path }) => {
      const entryPoints = [resolve(path.replace(suffix, ""))];
      const { outputFiles } = await build.esbuild.build({ entryPoints, bundle: true, minify: true, write: false });
      return { contents: outputFiles[0]?.text, loader: "text" };
    });
  },
};
