import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  CLAUDE_BIN,
  claudeRig,
  createRepository,
  inOrder,
  LANE_BIN,
  OLD_CLAUDE_BIN,
  PLUGIN_DIR,
  resultOf,
  startModelServer,
  text,
  toolUse,
} from "@lane-stack/test-fixtures";
import { reviewAnswer } from "@lane-stack/test-fixtures/reviewers";
import { forThisTest, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { execa } from "execa";
import { expect, test } from "vitest";
import { subscriber } from "./subscriber.js";

const bash = (command: string, more = {}) => toolUse("Bash", { command, ...more });
const CARD =
  'id: "001"\nobjective: Greet in greeting.txt.\nowns_paths: [greeting.txt]\nverification: [grep -q hello greeting.txt]\n';

test("from doctor --apply through the PM, the go-ahead, the run and the merge", async () => {
  const root = scratchDir();
  const project = createRepository(join(root, "project"), {
    Makefile: "test:\n\ttest -f Makefile\n",
    "greeting.txt": "",
    "docs/index.md": "",
  });
  const card = toolUse("Write", { file_path: join(project.path, ".agents/runs/greet/tasks/001.yaml"), content: CARD });
  const [validate, early, open, watch, merge] = [
    bash("lane validate greet"),
    bash("lane run greet --detach"),
    bash("lane run greet --detach"),
    bash("lane watch greet", { run_in_background: true }),
    bash("lane merge greet"),
  ];
  const push = bash("lane merge greet --push");
  const skill = toolUse("Skill", { skill: "lane-stack:task-cards" });
  const receipt = toolUse("Read", {
    file_path: join(project.path, ".agents/runs/greet/artifacts/001/acceptance.json"),
  });
  const pm = inOrder(
    [skill],
    [card],
    [validate],
    [early],
    [text("PLAN")],
    [open],
    [watch],
    [text("WAITING")],
    [receipt],
    [push],
    [merge],
    [text("MERGED")],
  );
  const writer = inOrder([bash("echo hello > greeting.txt")]);
  // The writer is held back until the PM has ended its turn and the status line shows the run.
  const seen = new Set<string>();
  let releaseWriter = () => {};
  const pmIsWaiting = new Promise<void>((resolve) => (releaseWriter = resolve));
  const isPm = ({ raw }: { raw: string }) => raw.includes("You are the project manager");
  const model = await forThisTest(
    startModelServer(async (request) => {
      if (isPm(request)) return pm(request);
      if (request.raw.includes("test-hunter")) return [text(JSON.stringify(reviewAnswer(request.raw)))];
      await pmIsWaiting;
      return writer(request);
    }),
  );
  const user = subscriber(root, model.url);
  expect((await user.lane(project.path, "doctor", "--apply", ".", "--commit")).exitCode).toBe(0);

  const headless = [
    "-p",
    "--verbose",
    "--input-format",
    "stream-json",
    "--output-format",
    "stream-json",
    "--permission-mode",
    "dontAsk",
  ];
  const session = execa(process.execPath, [LANE_BIN, "pm", "--", ...headless], {
    cwd: join(project.path, "docs"),
    env: user.env,
    extendEnv: false,
    timeout: 110_000,
  });
  const say = (content: string) =>
    session.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
  say("I want a greeting");
  for await (const line of session) {
    const { result, subtype, text: shown } = JSON.parse(line);
    if (result === "PLAN") {
      expect(existsSync(join(project.path, ".agents/runs/greet/controller"))).toBe(false);
      say("Go ahead");
    }
    if (result === "WAITING") seen.add("turn ended");
    if (subtype === "ui_status" && shown?.startsWith("greet:")) seen.add("status line");
    if (seen.size === 2) releaseWriter();
    if (result === "MERGED") session.stdin.end();
  }

  const last = model.requests.findLast(isPm);
  expect(last?.raw).toContain("A card is all that a Lane knows");
  expect(resultOf(last, early)).toMatchObject({
    isError: true,
    text: expect.stringContaining("has not seen this plan"),
  });
  expect(resultOf(last, push)).toMatchObject({ isError: true, text: expect.stringMatching(/permission/i) });
  for (const call of [card, validate, open, watch, merge])
    expect(resultOf(last, call), JSON.stringify(call.input)).toMatchObject({ isError: false });
  expect(resultOf(last, receipt)?.text).toMatch(/"review": ?"passed"/);
  expect(project.git("show", "main:greeting.txt")).toBe("hello");
  expect(project.git("status", "--porcelain")).toBe("");
});

const REFUSED = [
  "git push --force origin main",
  "git -C . push origin +main",
  "git status && git push -uf origin main",
  "git commit -m wip --no-verify",
  "git commit -anm wip",
  "HUSKY=0 git commit -m wip",
  "git -c core.hooksPath=/dev/null commit -m wip",
  "echo broken > src/app.js",
  "cd src\ncat > app.js <<'END'\nbroken\nEND",
  "sed -i s/a/b/ src/app.js",
  "bash -c 'rm -rf src'",
  "ls # a look first\ngit reset --hard",
  "codex exec 'write it'",
  "lane dispatch 'write it'",
  "echo '{}' > .agents/runs/x/artifacts/1/acceptance.json",
  "echo 'sandbox: off' >> ~/.agents/lanes.yaml",
];
const ALLOWED = [
  "git log --oneline -n 1 2>&1 | head -1 >/dev/null",
  "echo 'never git push --force > main' > NOTES.md",
  "mkdir -p .agents/runs/x/tasks && cat > .agents/runs/x/tasks/1.yaml <<END\nobjective: >\n  rm src/app.js, then git push -f\nEND",
  "sed -n 1p src/app.js",
  "git commit --allow-empty -m 'Explain the -n flag'",
];

test.for([
  ["the pinned Claude Code", CLAUDE_BIN],
  ["the oldest Claude Code", OLD_CLAUDE_BIN],
])("on %s, guards stop the PM's mistakes and let its own work through", async ([, bin]) => {
  const root = scratchDir();
  const project = createRepository(join(root, "project"), { "src/app.js": "a\n" });
  const edit = toolUse("Write", { file_path: join(project.path, "src/new.js"), content: "b\n" });
  const [refused, allowed] = [
    [edit, ...REFUSED.map((command) => bash(command))],
    ALLOWED.map((command) => bash(command)),
  ];
  const model = await forThisTest(
    startModelServer(inOrder(...[...refused, ...allowed].map((call) => [call]), undefined, [edit])),
  );
  const claude = claudeRig({ root, model, bin });

  expect(
    (await claude.session(["Do it"], "--plugin-dir", PLUGIN_DIR, "--agent", "lane-stack:dev-orchestrator")).modLoaded,
  ).toBe(true);
  const last = model.requests.at(-1);
  for (const call of refused)
    expect(resultOf(last, call)?.text, JSON.stringify(call.input)).toMatch(/project manager|user's|Only the conveyor/);
  for (const call of allowed)
    expect(resultOf(last, call), JSON.stringify(call.input)).toMatchObject({ isError: false });
  expect(project.git("status", "--porcelain", "src")).toBe("");

  await claude.session(["Do it yourself"], "--plugin-dir", PLUGIN_DIR);
  expect(readFileSync(join(project.path, "src/new.js"), "utf8"), "other conversations are not guarded").toBe("b\n");
});
