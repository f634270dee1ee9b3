// A package cache is up to three layers: the user's own, which is never written; what `setup` added, which the
// repository's workspaces share; and what one Lane or check adds, which is thrown away.
import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { type } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { listFolder, RefusalError, removeTree, runProgram } from "@lane-stack/host";
import { COMPILED_FOLDERS, expireGoTestResults } from "./compiled.js";
import type { Layer } from "./layers.js";
import { type Grant, resolveHome } from "./policy.js";

/**
 * What becomes of a cache where there are no overlays. `install`: only installs read it, so later processes do without.
 * `build`: each process gets a copy of the workspace's. `manager`: the same, starting from a copy of the user's, which
 * is small. `browser`: it is shown read-only. `compiler`: as `build`, but it is filled only by checks of a commit that
 * is on main by then, so that no writer's code can reach it.
 */
type Use = "install" | "build" | "manager" | "browser" | "compiler";

export interface Cache {
  /** Below HOME, in the sandbox. */
  name: string;
  use: Use;
  /** The user's own, if they have one. */
  users: string | undefined;
  /** What `setup` has added. */
  own: string;
}

const CACHES: Record<Use, string> = {
  install: `.npm/_cacache .local/share/pnpm/store .cache/pnpm .cache/yarn .bun/install/cache .cache/pip .cache/uv
    .cache/pypoetry .cache/composer`,
  build: `.yarn/berry/cache .cache/deno .cargo/registry .cargo/git go/pkg/mod .m2/repository .gradle/caches
    .gradle/wrapper .nuget/packages`,
  manager: ".cache/node/corepack",
  browser: ".cache/ms-playwright .cache/puppeteer .cache/Cypress",
  // Both find an entry by a hash of all that went into it.
  compiler: ".cache/go-build .cache/ccache",
};
const USUAL_CACHES = Object.entries(CACHES).flatMap(([use, names]) =>
  names.split(/\s+/).map((usual) => ({ usual, use: use as Use })),
);
/** These can hold a build of the project itself under its name, so each workspace has its own. */
const UNSHARED = /^\.(?:m2|gradle|nuget|cache\/pypoetry)/;
/** Tools that keep to `~/.cache` on macOS too. */
const SAME_ON_MACOS = /^\.cache\/(?:uv|puppeteer|node)/;

/** Each variable moves one usual folder. In the sandbox the variable is unset, and its cache is at the usual place. */
const MOVED_BY: Record<string, string> = {
  GOMODCACHE: "go/pkg/mod",
  GOPATH: "go",
  GOCACHE: ".cache/go-build",
  CARGO_HOME: ".cargo",
  COREPACK_HOME: ".cache/node/corepack",
  DENO_DIR: ".cache/deno",
  PNPM_HOME: ".local/share/pnpm",
  GRADLE_USER_HOME: ".gradle",
  PLAYWRIGHT_BROWSERS_PATH: ".cache/ms-playwright",
  XDG_CACHE_HOME: ".cache",
};

export function listCaches(grant: Grant): Cache[] {
  const home = resolveHome(grant);
  const moved = listMoved(grant.userEnv);
  const [unshared, shared] = [join(grant.store, "caches"), join(grant.store, "../caches")];
  const caches = USUAL_CACHES.map(({ usual, use }) => {
    const name = process.platform === "darwin" ? onMacOS(usual) : usual;
    const place = moved.find(({ from }) => `${usual}/`.startsWith(`${from}/`));
    const users = place ? place.to + usual.slice(place.from.length) : `${home}/${name}`;
    const own = `${UNSHARED.test(usual) ? unshared : shared}/${usual.replaceAll("/", "_")}`;
    return { name, use, users: existsSync(users) ? realpathSync.native(users) : undefined, own };
  });
  const go = caches.find(({ name }) => name.endsWith("/go-build"));
  if (go && (go.users || isFilled(go.own))) expireGoTestResults(go.own);
  return caches;
}

export function withoutCacheVariables(env: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !Object.hasOwn(MOVED_BY, name)));
}

/** Undefined if there is nothing to lay over: no cache yet, or only the one that this process is to fill. */
export function asLayer(cache: Cache, grant: Grant): Layer | undefined {
  const { name, use, users, own } = cache;
  const isKept = keepsAdditions(cache, grant);
  if (isKept && use === "compiler") {
    // Several checks may fill it at once, and overlays cannot share a top. So each has its own, which is moved later.
    const kept = locateTop(cache, grant, "compiled");
    const lower = users && [users, ...(isFilled(own) ? [own] : [])];
    return lower ? { path: join(resolveHome(grant), name), lower, kept } : undefined;
  }
  const lower = [...(users ? [users] : []), ...(!isKept && isFilled(own) ? [own] : [])];
  if (lower.length === 0) return undefined;
  const held = use === "compiler" && grant.keeps === "held" ? locateTop(cache, grant, "held") : undefined;
  return { path: join(resolveHome(grant), name), lower, kept: isKept ? own : held };
}

export function locateTop({ own }: Cache, { store }: Grant, kind: keyof typeof COMPILED_FOLDERS): string {
  return join(store, COMPILED_FOLDERS[kind], basename(own));
}

export function keepsAdditions({ use }: Cache, { keeps }: Grant): boolean {
  return keeps === (use === "compiler" ? "compiled" : "downloads");
}

/** The folder that serves as a cache with no overlay, if any does. A copy is made below `copies`. */
export async function findStandIn(
  cache: Cache,
  grant: Grant,
  copies: string,
): Promise<{ folder: string; isWritable: boolean } | undefined> {
  const { name, use, users, own } = cache;
  if (keepsAdditions(cache, grant)) {
    if (use === "manager" && users && !isFilled(own)) await copyFolder(users, own);
    mkdirSync(own, { recursive: true });
    return { folder: own, isWritable: true };
  }
  const source = isFilled(own) ? own : use === "build" || use === "compiler" ? undefined : users;
  if (!source || use === "install") return undefined;
  if (use === "browser") return { folder: source, isWritable: false };
  await copyFolder(source, join(copies, name));
  return { folder: join(copies, name), isWritable: true };
}

async function copyFolder(source: string, target: string): Promise<void> {
  removeTree(target);
  mkdirSync(dirname(target), { recursive: true });
  // With -c, a Mac shares the files' blocks. Node's own copy does not.
  const flags = type() === "Darwin" ? "-cRp" : "-Rp";
  const { ok, failure } = await runProgram("cp", [flags, source, target], { env: process.env, timeoutMs: 10 * 60_000 });
  if (!ok) throw new RefusalError(`The package cache ${source} could not be copied for a Lane: ${failure}`);
}

function onMacOS(name: string): string {
  if (SAME_ON_MACOS.test(name)) return name;
  return name.replace(/^\.cache\//, "Library/Caches/").replace(/^\.local\/share\//, "Library/");
}

function listMoved(env: NodeJS.ProcessEnv): Array<{ from: string; to: string }> {
  return Object.entries(MOVED_BY).flatMap(([variable, from]) => {
    const [to = ""] = env[variable]?.split(":") ?? [];
    return isAbsolute(to) ? { from, to } : [];
  });
}

function isFilled(folder: string): boolean {
  return existsSync(folder) && listFolder(folder).length > 0;
}
