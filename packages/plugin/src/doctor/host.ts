import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { makeScratchFolder, readFrontMatter, runProgram } from "@lane-stack/host";
import { PLUGIN_ID, PLUGIN_NAME } from "../names.js";
import { claudeConfigDir, installedPlugin } from "../setup/claude-code.js";
import { pluginFolder } from "../setup/package-files.js";
import { isOlder, OLDEST_KEEPING_VERSION } from "../versions.js";
import { type Finding, ok, warning } from "./finding.js";

const LOAD_TIMEOUT_MS = 60_000;

/** Claude Code's version, and whether it really loads the mod. */
export async function examineMod(version: string | undefined, env: NodeJS.ProcessEnv): Promise<Finding[]> {
  const findings =
    version && isOlder(version, OLDEST_KEEPING_VERSION)
      ? [
          warning(
            "claude",
            `${version} loses a mod's compaction on resume, so its own summary is used instead`,
            "Run: claude update",
          ),
        ]
      : [];
  const plugin = await installedPlugin(env);
  if (!plugin)
    return [...findings, warning("mod", "the plugin is not installed, so only `lane pm` has it", "Run: lane install")];
  if (!plugin.enabled)
    return [...findings, warning("mod", "the plugin is switched off", `Run: claude plugin enable ${PLUGIN_ID}`)];

  const lines = (await startUpLog(env)).split("\n").filter((line) => line.includes(PLUGIN_NAME));
  if (lines.some((line) => line.includes(`hooks module ${PLUGIN_ID} loaded`)))
    return [...findings, ok("mod", `${plugin.version} loads`)];
  const said = lines.find((line) => /\[(?:ERROR|WARN)\]/.test(line));
  const remedy =
    "Remove disableAllHooks from Claude Code's settings if it is there, then run: claude update && lane install";
  return [
    ...findings,
    warning("mod", `the plugin is installed, but its mod does not load${said ? `: ${said}` : ""}`, remedy),
  ];
}

/** Agents and skills of the user's own that have the name of one of the plugin's, and so are chosen instead of it. */
export function examineOverrides(env: NodeJS.ProcessEnv, projectRoot: string | undefined): Finding[] {
  const agents = new Set(markdownFiles(join(pluginFolder(), "agents")).map(agentName));
  const skills = readdirSync(join(pluginFolder(), "skills"));
  const folders = new Set([claudeConfigDir(env), ...(projectRoot ? [join(projectRoot, ".claude")] : [])]);
  const copies = [...folders].flatMap((folder) => [
    ...markdownFiles(join(folder, "agents")).filter((file) => agents.has(agentName(file))),
    ...skills
      .flatMap((skill) => [join(folder, "skills", skill), join(folder, "commands", `${skill}.md`)])
      .filter(existsSync),
  ]);
  return copies.map((path) =>
    warning(
      "override",
      `${path} has the name of one of the plugin's own, and is used instead`,
      "Move it away or rename it, unless you mean it to.",
    ),
  );
}

/** A mod that fails to load says so only here. With its input closed, Claude Code starts, calls no model and ends. */
async function startUpLog(env: NodeJS.ProcessEnv): Promise<string> {
  // An empty folder, since a headless start trusts the hooks of the project that it is in.
  const cwd = makeScratchFolder("doctor");
  const log = join(cwd, "debug.log");
  try {
    const headless = ["-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"];
    const args = [...headless, "--no-session-persistence", "--strict-mcp-config", "--debug-file", log];
    await runProgram("claude", args, { cwd, env, timeoutMs: LOAD_TIMEOUT_MS });
    return existsSync(log) ? readFileSync(log, "utf8") : "";
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function markdownFiles(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return names.map((name) => join(folder, name)).filter((path) => path.endsWith(".md") && existsSync(path));
}

/** Claude Code goes by the name in the front matter, whatever the file is called. */
function agentName(file: string): string | undefined {
  return readFrontMatter(readFileSync(file, "utf8")).fields.name;
}
