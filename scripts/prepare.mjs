// Makes `npm install --global <git URL>` work. npm runs this twice in its temporary clone.
import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { env } = process;

if (env.npm_config_user_agent?.startsWith("pnpm")) {
  // The workspace's own install, which the build itself starts.
} else if (env._PACOTE_NO_PREPARE_) {
  // npm's inner pass has linked the temporary clone globally. Left so, npm would unpack into it and then delete it.
  const installed = join(env.npm_config_global_prefix ?? "", "lib/node_modules", env.npm_package_name ?? "");
  const isLink = env.npm_config_global === "true" && lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && realpathSync(installed) === realpathSync(".")) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
} else {
  execFileSync(process.execPath, ["scripts/build.mjs", "--shipped-only"], {
    stdio: "inherit",
    env: { ...env, npm_config_global: "false" },
  });
}
