// Installs the workspace and builds every package, on a machine that has only Node and npm.
//   --shipped-only   installs just what the build needs
//   --all-agents     also installs the six other agent CLIs, which are large and which only tests use
//   --types          also writes the packages' type declarations
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));
const flag = { type: "boolean" };
const { values } = parseArgs({ options: { "shipped-only": flag, "all-agents": flag, types: flag } });

function pnpm(...args) {
  const { status } = spawnSync("npx", ["--yes", "--prefer-offline", packageManager, ...args], {
    cwd: root,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" },
  });
  if (status !== 0) process.exit(status ?? 1);
}

const skipped = [
  ...(values["all-agents"] ? [] : ["./test-fixtures/agent-clis"]),
  ...(values["shipped-only"] ? ["./test-fixtures"] : []),
];
pnpm("install", "--frozen-lockfile", ...skipped.map((folder) => `--filter=!${folder}`));
pnpm("exec", "turbo", "run", "build", ...(values.types ? ["types"] : []));
