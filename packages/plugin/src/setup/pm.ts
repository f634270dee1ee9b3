import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { type CommandContext, RefusalError, type Report } from "@lane-stack/lane-dispatch/cli";
import { findProgram } from "@lane-stack/lane-dispatch";
import { execa } from "execa";
import { PLUGIN_NAME, PM_AGENT } from "../names.js";
import { INSTALL_CLAUDE } from "./claude-code.js";
import { packageRoot, pluginFolder } from "./package-files.js";

/** What the PM does without asking. Approving a test change and spending money are left out: those are the user's. */
const PM_PERMISSIONS = [
  ...["validate", "run", "watch", "status", "logs", "retry", "merge", "brief", "map"].map(
    (name) => `Bash(lane ${name}:*)`,
  ),
  "Edit(.agents/runs/**)",
  `Skill(${PLUGIN_NAME}:task-cards)`,
];

/** `lane pm`: hands the terminal to Claude Code, with the plugin and the `lane` that belong to this very build. */
export async function run({ args, cwd, env, signal }: CommandContext): Promise<Report> {
  if (!findProgram("claude", env)) throw new RefusalError(`\`claude\` is not on the PATH. ${INSTALL_CLAUDE}`);
  const bin = mkdtempSync(join(tmpdir(), "lane-pm-"));
  try {
    symlinkSync(join(packageRoot(), "dist/lane.js"), join(bin, "lane"));
    const pm = [
      "--plugin-dir",
      pluginFolder(),
      "--allowedTools",
      PM_PERMISSIONS.join(","),
      "--agent",
      `${PLUGIN_NAME}:${PM_AGENT}`,
    ];
    const { exitCode } = await execa("claude", [...pm, ...args], {
      cwd,
      env: { ...env, PATH: [bin, env.PATH].join(delimiter) },
      extendEnv: false,
      stdio: "inherit",
      cancelSignal: signal,
      reject: false,
    });
    return { ok: exitCode === 0, data: { exitCode }, text: "" };
  } finally {
    rmSync(bin, { recursive: true });
  }
}
