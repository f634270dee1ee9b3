import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { isInside } from "../system/files.js";

/** Below HOME. Where a tool keeps a credential beside its programs, as Cargo does, only the programs are named. */
export const TOOLCHAINS = `.nvm .volta .fnm .nodenv .bun/bin .deno/bin .cache/node/corepack .asdf .tool-versions
  .rustup .cargo/bin .pyenv .rbenv .rvm .sdkman .ghcup .nix-profile go/bin sdk .local/lib .local/pipx
  .config/mise/config.toml .local/share/mise .local/share/fnm .local/share/pipx .local/share/uv/python
  .local/share/uv/tools`.split(/\s+/);

/** Below HOME. */
export const PACKAGE_CACHES = `.npm/_cacache .local/share/pnpm/store .cache/pnpm .cache/yarn .yarn/berry/cache
  .bun/install/cache .cache/deno .cache/pip .cache/uv .cache/pypoetry .cargo/registry .cargo/git go/pkg/mod
  .cache/go-build .m2/repository .gradle/caches .gradle/wrapper .nuget/packages .cache/composer
  .cache/ms-playwright .cache/puppeteer .cache/Cypress`.split(/\s+/);

const BESIDE_BIN = ["lib", "lib64", "libexec", "include", "pyvenv.cfg"];
/** Variables that name certificates or a toolchain, and nothing else. */
const NAMES_A_TOOL =
  /SSL_CERT|PIP_CERT|CA_CERTS|CA_BUNDLE|^(?:JAVA|RUSTUP|ANDROID|GEM|COREPACK|VOLTA)_HOME$|ROOT$|^NVM_DIR$/;
const MAX_LINK_HOPS = 8;

const foundOnPath = new Map<string, string[]>();

/** What programs on the PATH need of the `covered` places, which a sandbox would otherwise hide. */
export function toolchainPaths(
  homes: readonly string[],
  env: Record<string, string>,
  covered: readonly string[],
): string[] {
  const key = `${homes.join("\0")}\0${env.PATH}`;
  const onPath =
    foundOnPath.get(key) ??
    [...(env.PATH ?? "").split(delimiter), dirname(process.execPath)]
      .filter((folder) => isAbsolute(folder) && existsSync(folder))
      .filter((folder) =>
        covered.some((place) => isInside(folder, place) || isInside(realpathSync.native(folder), place)),
      )
      .flatMap((folder) => [
        folder,
        ...aroundBin(realpathSync.native(folder)),
        ...linksIn(folder).flatMap(installationOf),
      ]);
  foundOnPath.set(key, [...new Set(onPath)]);
  const named = Object.entries(env).flatMap(([name, value]) => (NAMES_A_TOOL.test(name) ? value : []));
  return [
    ...[...new Set(homes)].flatMap((home) => TOOLCHAINS.map((path) => join(home, path))),
    ...(foundOnPath.get(key) ?? []),
    ...named,
  ];
}

/** A program, each link on the way to it, and the packages or libraries that it was installed with. */
export function installationOf(program: string): string[] {
  if (!existsSync(program)) return [];
  const hops = [program];
  for (let hop = program; hops.length <= MAX_LINK_HOPS && lstatSync(hop).isSymbolicLink(); hops.push(hop)) {
    hop = resolve(realpathSync.native(dirname(hop)), readlinkSync(hop));
  }
  return hops.flatMap((hop) => {
    const packages = packagesAround(hop);
    return packages ? [packages] : [hop, ...aroundBin(dirname(hop))];
  });
}

function aroundBin(folder: string): string[] {
  const packages = packagesAround(folder);
  if (packages) return [packages];
  return basename(folder) === "bin" ? [folder, ...BESIDE_BIN.map((name) => join(dirname(folder), name))] : [];
}

function packagesAround(path: string): string | undefined {
  const at = path.indexOf("/node_modules/");
  return at < 0 ? undefined : `${path.slice(0, at)}/node_modules`;
}

function linksIn(folder: string): string[] {
  if (packagesAround(folder)) return [];
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => join(folder, name));
  } catch {
    // A PATH may name a file, or a folder that is not ours to read.
    return [];
  }
}
