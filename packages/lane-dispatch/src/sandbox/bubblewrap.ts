import { readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { findProgram, RefusalError, unlessMissing } from "@lane-stack/host";
import { asLayer, findStandIn, keepsAdditions, listCaches, locateTop, withoutCacheVariables } from "./caches.js";
import { keepCompiled } from "./compiled.js";
import { findMethod, type Layer, type LayerMounts, type Method, mountLayers } from "./layers.js";
import { writeNpmSettings } from "./npm-settings.js";
import { type Grant, isFile, type PathRule, resolveHome, rulesFor, type SandboxedLaunch, withHome } from "./policy.js";
import { ISOLATION, trial, WAY_OUT } from "./trial.js";

const APPARMOR_SWITCH = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const APPARMOR_PROFILE = "/etc/apparmor.d/bwrap";

export async function inBubblewrap(grant: Grant): Promise<SandboxedLaunch> {
  const bwrap = await workingBubblewrap(grant.userEnv);
  const home = resolveHome(grant);
  const rules = rulesFor(grant);
  const npmrc = rules.some(({ path }) => path === join(home, ".npmrc"))
    ? undefined
    : writeNpmSettings(home, grant.store);
  const layers = await mountCaches(bwrap, grant);
  // Root has no right to give files away in here, which tar would try.
  const env = { ...withoutCacheVariables(withHome(grant, home)), TMPDIR: "/tmp", TAR_OPTIONS: "--no-same-owner" };
  // These can name the tree, from which bubblewrap itself, outside the sandbox, must load no library.
  const forLoader = Object.entries(env).filter(([name]) => name.startsWith("LD_"));
  const options = [
    ...ISOLATION,
    ...rules.flatMap(mount),
    ...(grant.alias ? ["--bind", grant.cwd, grant.alias] : []),
    ...layers.options,
    ...(npmrc ? ["--ro-bind", npmrc, join(home, ".npmrc")] : []),
    // A write to a hidden place should fail, not seem to succeed.
    ...rules.flatMap(({ path, access }) => (access === "hidden" && !isFile(path) ? ["--remount-ro", path] : [])),
    ...forLoader.flatMap((variable) => ["--setenv", ...variable]),
  ];
  return {
    argv: [...layers.command, ...options, "--dir", home, "--chdir", grant.cwd, "--", ...grant.argv],
    cwd: "/",
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith("LD_"))),
    selfContained: true,
    afterwards: layers.afterwards,
  };
}

export async function workingBubblewrap(env: NodeJS.ProcessEnv): Promise<string> {
  const bwrap = findProgram("bwrap", env);
  if (!bwrap) {
    throw new RefusalError(
      `Lanes run in a sandbox, and this machine has none. Install the package bubblewrap (apt install bubblewrap, dnf install bubblewrap). ${WAY_OUT}`,
    );
  }
  const complaint = await trial(bwrap, [bwrap, ...ISOLATION]);
  if (complaint === undefined) return bwrap;
  throw new RefusalError(`The sandbox does not work here: ${complaint}\n${findRemedy(bwrap)}`);
}

function findRemedy(bwrap: string): string {
  if (unlessMissing(() => readFileSync(APPARMOR_SWITCH, "utf8"))?.trim() !== "1") {
    return `The package bubblewrap needs permission to create user namespaces, which a container withholds unless it is privileged. ${WAY_OUT}`;
  }
  const profile = `abi <abi/4.0>, profile bwrap "${realpathSync(bwrap)}" flags=(unconfined) { userns, }`;
  return `AppArmor keeps bubblewrap from creating user namespaces. Allow it, for this program alone:
  echo '${profile.replaceAll("'", String.raw`'\''`)}' | sudo tee ${APPARMOR_PROFILE}
  sudo apparmor_parser --replace ${APPARMOR_PROFILE}`;
}

function mount({ path, access }: PathRule): string[] {
  if (access === "write") return ["--bind", path, path];
  if (access !== "read") return isFile(path) ? ["--ro-bind", "/dev/null", path] : ["--tmpfs", path];
  // What a link leads to has a rule of its own, and a program finds its libraries by where it really is.
  const real = realpathSync.native(path);
  return real === path ? ["--ro-bind-try", path, path] : ["--symlink", relative(dirname(path), real), path];
}

async function mountCaches(bwrap: string, grant: Grant): Promise<LayerMounts & { afterwards(this: void): void }> {
  const { store } = grant;
  const mounted: Array<[Layer, Method]> = [];
  const standIns: string[] = [];
  const moves: Array<() => void> = [];
  for (const cache of listCaches(grant)) {
    const keep = (): void => keepCompiled(locateTop(cache, grant, "compiled"), cache);
    // What was held for a batch that has since landed.
    if (grant.alias && cache.use === "compiler") keep();
    const layer = asLayer(cache, grant);
    if (!layer && !keepsAdditions(cache, grant)) continue;
    const method = layer && (await findMethod(bwrap, layer, store));
    if (layer && method) mounted.push([layer, method]);
    if (method && cache.use === "compiler" && keepsAdditions(cache, grant)) moves.push(keep);
    const standIn = method ? undefined : await findStandIn(cache, grant, join(store, "home"));
    const path = join(resolveHome(grant), cache.name);
    if (standIn) standIns.push(standIn.isWritable ? "--bind" : "--ro-bind", standIn.folder, path);
  }
  const { command, options } = mountLayers(bwrap, mounted, store);
  return { command, options: [...standIns, ...options], afterwards: () => moves.forEach((move) => move()) };
}
