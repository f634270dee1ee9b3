// Installs the workspace and builds every package, on a machine that has only Node and npm.
// Arguments name further turbo tasks, such as `types`.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

function pnpm(...args) {
  const { status } = spawnSync("npx", ["--yes", "--prefer-offline", packageManager, ...args], {
    cwd: root,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" },
  });
  if (status !== 0) process.exit(status ?? 1);
}

pnpm("install", "--frozen-lockfile");
pnpm("exec", "turbo", "run", "build", ...process.argv.slice(2));
