// What the user's checkout and shell have that a workspace has not. A project's output chooses among these, and its
// code then runs with them, so nothing is listed from outside the checkout but toolchains and harmless variables.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { findProgram, ignoredFiles, isFolder, isInside, laneHome, userHome } from "@lane-stack/host";
import { PROJECT_FOLDER } from "@lane-stack/host/layout";
import type { Stage, Supply } from "./try-project.js";

/** Made from the source or by an install. A copy would be of another commit than the one under test. */
const MADE =
  /(?:^|\/)(?:node_modules|\.?venv|vendor|dist|build|out|lib|target|coverage|__pycache__|\.(?:next|nuxt|turbo|tox|idea|vscode|claude|DS_Store)|[^/]*cache|[^/]*\.(?:log|o|a|so|pyc|tsbuildinfo|egg-info))(?:\/|$)/;
const MAX_FOLDER_FILES = 200;
const MAX_COPIES = 40;
const MAX_COPY_BYTES = 50 * 2 ** 20;
/** Below HOME: these hold logins, even where they also hold programs. */
const HOLDS_LOGINS =
  /^(?:\.(?:local|local\/share|cargo|m2|gradle)$|\.(?:ssh|aws|gnupg|docker|kube|config|claude|codex|gemini|password-store)(?:\/|$))/;
const SYSTEM = /^\/(?:usr|bin|sbin|lib\w*|etc|dev|proc|sys|opt|nix)(?:\/|$)/;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH|COOKIE|SESSION/;
const ENV_FILE = /^\.env(?:rc)?(?:[._-]|$)|\.env$|^\.dev\.vars$/;
const FOR_TESTS = /(?:^|[._-])(?:test(?:s|ing)?|ci|e2e)(?:[._-]|$)/;

/** What a file such as `.env` or `.env.test` is for. Undefined for any other supply. */
export function classifySettings({ key, value }: Supply): "tests" | "development" | undefined {
  if (key !== "copy" || !ENV_FILE.test(basename(value))) return undefined;
  return FOR_TESTS.test(basename(value)) ? "tests" : "development";
}

/** The likeliest first. `clues` is the failed command with what it printed. */
export async function listSuspects(stage: Stage, clues: string): Promise<Supply[]> {
  const as = (key: Supply["key"], values: readonly string[]): Supply[] =>
    [...new Set(values)].map((value) => ({ key, value }));
  const variables = (clues.match(/\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b/g) ?? []).filter(
    (name) => stage.env[name] && !SECRET_NAME.test(name) && !stage.env[name].includes("@"),
  );
  const values = variables.map((name) => stage.env[name]).join(" ");
  return [
    ...as("setup", findBuild(stage)),
    ...as("copy", await findIgnored(stage, clues)),
    ...as("expose", stage.config.sandbox === "on" ? findToolchains(stage, `${clues} ${values}`) : []),
    ...as("env", variables),
  ];
}

/** Tests that load `dist/` pass wherever somebody has built it. */
function findBuild({ repository, policy }: Stage): string[] {
  const manifest = join(repository.root, "package.json");
  const manager = /^(?:p?npm|yarn|bun)\b/.exec(policy.setup ?? policy.checks[0]?.command ?? "")?.[0];
  const hasBuild = existsSync(manifest) && /"build"\s*:\s*"/.test(readFileSync(manifest, "utf8"));
  return manager && hasBuild && !policy.setup?.includes("build") ? [`${manager} run build`] : [];
}

async function findIgnored({ repository: { root } }: Stage, clues: string): Promise<string[]> {
  const isSmall = (path: string): boolean =>
    isFolder(path)
      ? readdirSync(path, { recursive: true }).length <= MAX_FOLDER_FILES
      : (statSync(path, { throwIfNoEntry: false })?.size ?? Infinity) <= MAX_COPY_BYTES;
  const isForTests = (value: string): boolean => classifySettings({ key: "copy", value }) === "tests";
  const rank = (path: string): number =>
    clues.includes(basename(path)) ? 0 : basename(path) === ".env" || isForTests(path) ? 1 : 2;
  return (await ignoredFiles(root))
    .filter((path) => !MADE.test(path) && !`${path}/`.startsWith(`${PROJECT_FOLDER}/`))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_COPIES)
    .filter((path) => isSmall(join(root, path)));
}

/** The installations of the programs and files that `clues` names. */
function findToolchains({ repository, env }: Stage, clues: string): string[] {
  const home = realpathSync(userHome(env));
  const text = clues.replace(/~(?=\/)|\$\{?HOME\}?/g, home);
  const programs = [...new Set(text.match(/[A-Za-z][\w.+-]*/g))].flatMap((word) => findProgram(word, env) ?? []);
  const named = [...new Set(text.match(/\/[^\s:'"`(),;]+/g))];
  const isOffLimits = (path: string): boolean =>
    SYSTEM.test(path) ||
    HOLDS_LOGINS.test(relative(home, path)) ||
    [home, repository.root, laneHome(env)].some((place) => isInside(place, path)) ||
    [repository.root, laneHome(env)].some((place) => isInside(path, place));
  return [...named, ...programs].flatMap((path) => {
    if (!existsSync(path)) return [];
    const real = realpathSync(path);
    for (let folder = real; !isOffLimits(folder); folder = dirname(folder)) {
      if (isFolder(join(folder, "bin"))) return [folder];
    }
    const stats = statSync(real);
    const isProgram = stats.isFile() && (stats.mode & 0o111) !== 0;
    return isProgram ? ([dirname(real), real].find((place) => !isOffLimits(place)) ?? []) : [];
  });
}
