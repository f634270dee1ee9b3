import { delimiter, join } from "node:path";
import { findProgram, laneHome } from "@lane-stack/host";
import type { CommandContext, Report } from "@lane-stack/host/cli";
import { HOME_ENTRIES } from "@lane-stack/host/layout";
import manifest from "../../package.json" with { type: "json" };
import { shellWord } from "@lane-stack/host/shell";
import { createChangeLog } from "../setup/change-log.js";
import { INSTALL_CLAUDE } from "../setup/claude-code.js";
import { packageRoot } from "../setup/package-files.js";
import { linkBins } from "./bins.js";
import { currentBuild, installBuild } from "./builds.js";
import { registerPlugin } from "./marketplace.js";

/** `lane install`. It edits no shell profile, and of Claude Code's settings only the entries for our plugin. */
export async function run({ options, env, progress }: CommandContext<{ marketplace?: string }>): Promise<Report> {
  const home = laneHome(env);
  const { changes, record } = createChangeLog(progress);

  const build = installBuild(home, packageRoot());
  if (build !== "unchanged") {
    record([
      `${build === "upgraded" ? "Upgraded to" : "Installed"} Lane Stack ${manifest.version} in ${currentBuild(home)}`,
    ]);
  }
  record(linkBins(home));
  const hasClaude = findProgram("claude", env) !== undefined;
  if (hasClaude) record(await registerPlugin(env, options.marketplace ?? currentBuild(home)));

  const bin = join(home, HOME_ENTRIES.bin);
  const isOnPath = env.PATH?.split(delimiter).includes(bin);
  const next = [
    ...(hasClaude
      ? []
      : [`\`claude\` is not on the PATH, so the plugin was not registered. ${INSTALL_CLAUDE}, then run: lane install`]),
    ...(isOnPath ? [] : [`Add this to your shell profile: export PATH=${shellWord(bin)}:"$PATH"`]),
    "In your repository, run: lane doctor --apply .",
  ];
  const headline = changes.length > 0 ? "Lane Stack is installed." : "Lane Stack is up to date; nothing changed.";
  return { ok: true, data: { changes, next }, text: [headline, ...next].join("\n") };
}
