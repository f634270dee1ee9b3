// The file that a bin's name leads to. It runs the bundle's chunks, and keeps what V8 compiles of them for later starts,
// since compiling is a third of a short command. Node's own cache needs Node 22.
import type { Script } from "node:vm";

/** The build fills this in. Its default export is the promise of an exit code. */
declare const FIRST_CHUNK: string;

type Exports = { default?: unknown };
type Chunk = (module: { exports: Exports }, require: (name: string) => unknown, filename: string) => void;

const fs = process.getBuiltinModule("node:fs");
const vm = process.getBuiltinModule("node:vm");

const here = import.meta.dirname;
/**
 * In the package, so that only one who could change the code can change this. A copy outside a package, as a
 * workflow unpacks one, runs too few times to gain.
 */
const cache = here.endsWith("/dist") ? `${here}/../.cache/compiled-${process.version}-${process.arch}` : undefined;
const loaded = new Map<string, { exports: Exports }>();

process.exitCode = (await load(FIRST_CHUNK).default) as number;

function load(name: string): Exports {
  let module = loaded.get(name);
  if (!module) {
    loaded.set(name, (module = { exports: {} }));
    const filename = `${here}/chunks/${name}`;
    const chunk = compile(name, filename).runInThisContext() as Chunk;
    chunk(module, (wanted) => (wanted.startsWith("./") ? load(wanted.slice(2)) : builtin(wanted)), filename);
  }
  return module.exports;
}

function builtin(name: string): unknown {
  const found = process.getBuiltinModule(name);
  if (found) return found;
  throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
}

/** An entry ends with the source that it was made from, since V8 itself compares only the length. */
function compile(name: string, filename: string): Script {
  const source = fs.readFileSync(filename);
  const code = `(function(module,require,__filename){${source.toString()}\n})`;
  const entry = cache && attempt(() => fs.readFileSync(`${cache}/${name}`));
  if (entry && entry.subarray(-source.length).equals(source)) {
    const script = new vm.Script(code, { filename, cachedData: entry.subarray(0, -source.length) });
    // It was made under other V8 flags. This process would now write only a partial entry, so the next one writes it.
    if (script.cachedDataRejected) attempt(() => fs.unlinkSync(`${cache}/${name}`));
    return script;
  }
  if (!cache || !attempt(() => openCache(cache))) return new vm.Script(code, { filename });

  // V8 would leave each function until its first call, and the entry would then suit only this command.
  const v8 = process.getBuiltinModule("node:v8");
  v8.setFlagsFromString("--no-lazy");
  const script = new vm.Script(code, { filename });
  v8.setFlagsFromString("--lazy");
  save(`${cache}/${name}`, Buffer.concat([script.createCachedData(), source]));
  return script;
}

/** False in another user's installation: under `sudo`, we would leave files that its owner cannot remove. */
function openCache(folder: string): boolean {
  if (fs.statSync(here).uid !== process.getuid?.()) return false;
  fs.mkdirSync(folder, { recursive: true, mode: 0o755 });
  fs.accessSync(folder, fs.constants.W_OK);
  return true;
}

/** V8 does not check an entry for damage, so it reaches the disk whole before it gets its name. */
function save(path: string, entry: Buffer): void {
  const draft = `${path}.${crypto.randomUUID()}`;
  attempt(() => {
    fs.writeFileSync(draft, entry, { flush: true, mode: 0o644 });
    fs.renameSync(draft, path);
  });
  attempt(() => fs.unlinkSync(draft));
}

/** A cache that cannot be read or written, as on a full or read-only disk, only costs time. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
