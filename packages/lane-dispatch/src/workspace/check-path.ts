// Go and ccache find what they compiled by its source and its path, and each workspace has a path of its own. So checks
// that would gain by it find the tree at one path, whichever workspace they run in.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { UserContext } from "../config/user-context.js";
import type { Provided } from "./provided.js";
import type { Slot } from "./slot.js";

/** The sandbox has an empty `/run` of its own. */
const CHECK_PATH = "/run/lane/tree";
const COMPILED_BY_PATH = ["go.mod", "go.work", "CMakeLists.txt"];
/** Under `expose` or `env`: a service outside the sandbox, such as Docker, which may be told a path in the tree. */
const OUTSIDE_SERVICE = /^(?:\/var)?\/run(?:\/|$)|\.sock$|^(?:DOCKER|CONTAINER)_HOST$/;

/** Undefined where checks must use the tree's own path. */
export function chooseCheckPath(
  { tree }: Slot,
  { config }: UserContext,
  provided: Provided | undefined,
): string | undefined {
  if (config.sandbox === "off" || process.platform !== "linux") return undefined;
  if (!COMPILED_BY_PATH.some((name) => existsSync(join(tree, name))) || !existsSync("/run")) return undefined;
  if ([...config.expose, ...config.env].some((name) => OUTSIDE_SERVICE.test(name))) return undefined;
  // What `setup` left in the tree may name the tree's own path, as a virtual environment does.
  const isCopied = (path: string): boolean =>
    provided?.copied.some((root) => `${path}/`.startsWith(`${root}/`)) ?? false;
  return [...(provided?.stamps.keys() ?? [])].every(isCopied) ? CHECK_PATH : undefined;
}
