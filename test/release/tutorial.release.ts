import { readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { PROJECT_ROOT, writeFiles } from "@lane-stack/test-fixtures";
import { needs, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { execa } from "execa";
import { expect, test } from "vitest";
import { startServices } from "./tutorial-services.js";
import { INSTALL_ENV, SYSTEM_PATH } from "./user-env.js";

const END_OF_STEP = "<end of step>";
/** As the first line of a command's output on the page, it stands for any lines. */
const LEFT_OUT = "…";

/** A `console` block holds commands with their output, a `sh` block commands alone, and any other block a file. */
function readSteps(page: string): Array<{ command: string; output: string }> {
  const blocks = page.matchAll(/(?:^Save this as `(.+)`:\n\n)?^```(\w+)\n([^]*?)^```$/gm);
  return Array.from(blocks).flatMap(([, path, language, body = ""]) => {
    if (path) return { command: `cat > ${path} <<'END'\n${body}END`, output: "" };
    expect(["sh", "console"]).toContain(language);
    const entries = language === "sh" ? body.trimEnd().split("\n") : body.split(/^\$ /m).slice(1);
    return entries.map((entry) => {
      const [command = "", ...lines] = entry.trimEnd().split("\n");
      return { command, output: lines.join("\n") };
    });
  });
}

/** Without what differs from run to run: commit ids, times, token counts and versions. */
function steady(output: string): string {
  return output
    .replace(/\b[\da-f]{7,12}\b/g, "<commit>")
    .replace(/\b(?:\d+m )?\d+s\b/g, "<time>")
    .replace(/[\d,]+ tokens/g, "<tokens>")
    .replace(/\b\d+\.\d+\.\d+\b/g, "<version>");
}

test("the tutorial's commands, from install.sh in a fresh clone to a pull request, print what it shows", async (context) => {
  needs(context, "sandbox");
  const bash = needs(context, "bash");
  const root = scratchDir();
  const [home, bin] = [join(root, "home"), join(root, "bin")];
  const clone = join(home, "claude-lane-stack");
  const { github, model } = await startServices(root, { home, bin });
  writeFiles(home, { ".gitconfig": "[user]\nname = You\nemail = you@example.com\n[maintenance]\nauto = false\n" });
  await execa`git clone --quiet ${PROJECT_ROOT} ${clone}`;

  const steps = readSteps(readFileSync(join(PROJECT_ROOT, "docs/tutorial.md"), "utf8"));
  const script = steps.map(({ command }) => `${command}\necho "${END_OF_STEP} $?"`).join("\n");
  // The fake's remote is a folder, so a variable must name the repository, but not before `gh` has made it.
  const { GITHUB_REPOSITORY, ...githubEnv } = github.env;
  const prelude = `exec 2>&1; gh() { export GITHUB_REPOSITORY=${GITHUB_REPOSITORY}; command gh "$@"; }`;
  const PATH = [bin, ...SYSTEM_PATH].join(delimiter);
  const env = { ...INSTALL_ENV, ...githubEnv, HOME: home, PATH, LANE_USAGE_URL: "" };
  const { stdout } = await execa(bash, ["-c", `${prelude}\n${script}`], {
    cwd: clone,
    env,
    extendEnv: false,
    stdin: "ignore",
    cancelSignal: context.signal,
  });
  const transcript = stdout
    .replaceAll(home, "/home/you")
    .replaceAll(`${github.url}/${github.site.name}`, "https://github.com/you/shop")
    // A Lane's latest line, which the page leaves out.
    .replace(/^\d+ {3}.*\n/gm, "");
  const results = Array.from(transcript.matchAll(new RegExp(`([^]*?)${END_OF_STEP} (\\d+)\n?`, "g")));

  expect(results).toHaveLength(steps.length);
  for (const [index, { command, output }] of steps.entries()) {
    const [, printed = "", exitCode] = results[index]!;
    const shown = output.split("\n");
    const lines = printed.trimEnd().split("\n");
    const compared = shown[0] === LEFT_OUT ? [LEFT_OUT, ...lines.slice(lines.length + 1 - shown.length)] : lines;
    expect.soft(steady(compared.join("\n")), command).toBe(steady(output));
    expect.soft(exitCode, `${command}\n${printed}`).toBe(output.includes("(needs-you)") ? "1" : "0");
  }

  expect(model.requests.some(({ raw }) => raw.includes("Round down."))).toBe(true);
  const onGitHub = (path: string) => github.site.repository.git("show", `main:${path}`);
  expect([onGitHub("src/discount.js"), onGitHub("src/format.js")].join()).toMatch(/Math\.floor.*toFixed/);
  expect.soft((await execa({ cwd: clone })`git status --porcelain`).stdout).toBe("");
  const downloaded = readdirSync(join(clone, "node_modules/.pnpm"));
  expect(
    downloaded.filter((name) => /claude-code|codex/.test(name)),
    "only tests need the agent CLIs",
  ).toEqual([]);
});
