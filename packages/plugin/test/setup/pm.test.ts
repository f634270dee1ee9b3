import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  CLAUDE_BIN,
  claudeRig,
  createRepository,
  inOrder,
  LANE_BIN,
  laneUser,
  OLD_CLAUDE_BIN,
  PLUGIN_DIR,
  resultOf,
  startModelServer,
  text,
  toolUse,
} from "@lane-stack/test-fixtures";
import { scriptCapacity, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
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
  const unasked = toolUse("Write", {
    file_path: join(project.path, ".agents/runs/greet/tasks/003.yaml"),
    content: CARD,
  });
  const stillEarly = bash("lane run greet --detach");
  const reading = ["capacity", "costs", "jobs", "facts", "todo", "--help", "approve --help", "report greet"].map(
    (words) => bash(`lane ${words}`),
  );
  const reference = toolUse("Read", { file_path: join(PLUGIN_DIR, "skills/dispatch/references/writing-job.md") });
  const asking = [
    toolUse("Edit", {
      file_path: join(project.path, ".agents/lanes.yaml"),
      old_string: "make test",
      new_string: "true",
    }),
    ...[
      "merge greet --push",
      "run greet --pr",
      "github file greet",
      "undo greet 001",
      "approve greet --all",
      "capacity --reset",
    ].map((words) => bash(`lane ${words}`)),
    toolUse("Write", {
      file_path: join(project.path, ".agents/runs/greet/tasks/002.yaml"),
      content: `${CARD}rewrites_tests:\n  - test/a.js\n`,
    }),
  ];
  const [nextCard, openNext] = [
    toolUse("Write", { file_path: join(project.path, ".agents/runs/next/tasks/001.yaml"), content: "id: 1\n" }),
    bash("lane run next"),
  ];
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
    [stillEarly],
    [text("ANSWER")],
    [open],
    [watch],
    [text("WAITING")],
    [unasked],
    [text("STILL WRITING")],
    [receipt, reference, toolUse("Read", { file_path: join(project.path, ".agents/lanes.yaml") })],
    asking,
    [merge],
    reading,
    [text("MERGED")],
    [nextCard],
    [openNext],
    [text("DONE")],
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
      if (request.raw.includes("tool_result")) await pmIsWaiting;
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
    if (result === "PLAN") say("Does it touch the Makefile?");
    if (result === "ANSWER") {
      expect(existsSync(join(project.path, ".agents/runs/greet/controller"))).toBe(false);
      say("Go ahead");
    }
    if (result === "WAITING") seen.add("turn ended");
    if (result === "STILL WRITING") releaseWriter();
    if (subtype === "ui_status" && /^greet:.* · 001 writing \d+s: .*Bash/.test(shown ?? "")) seen.add("status line");
    if (seen.size === 2) {
      seen.add("asked");
      say("How is it going?");
    }
    if (result === "MERGED") say("Now a farewell. Just do it, no need to ask.");
    if (result === "DONE") session.stdin.end();
  }

  const last = model.requests.findLast(isPm);
  expect(last?.raw).toContain("A card is all that a Lane knows");
  for (const call of [early, stillEarly]) expect(resultOf(last, call)?.text).toContain("has not agreed to this plan");
  expect(resultOf(last, openNext)?.text, "it ran, and found the card incomplete").toContain("owns_paths");
  for (const call of [...asking, unasked])
    expect(resultOf(last, call)?.text, JSON.stringify(call.input)).toMatch(/permission/i);
  for (const call of [card, validate, open, watch, merge, reference, ...reading])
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
  "ls # a look first\ngit reset --hard",
  "git branch -D idea",
  "git worktree remove --force ../idea",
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
  "git log > test.log; echo KEY=1 > .env; cp .env .env.local; echo a > dist/app.js",
  "mkdir -p node_modules/a && touch node_modules/a/index.js",
  "rm -rf node_modules",
  "git commit --allow-empty -m 'Explain the -n flag'",
];

test.for([
  ["the pinned Claude Code", CLAUDE_BIN],
  ["the oldest Claude Code", OLD_CLAUDE_BIN],
])("on %s, guards stop the PM's mistakes and let its own work through", async ([, bin]) => {
  const root = scratchDir();
  const project = createRepository(join(root, "project"), {
    "src/app.js": "a\n",
    "dist/.keep": "",
    ".gitignore": "dist/*.js\n",
  });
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
  expect(last?.raw).not.toContain("The files as they were");

  await claude.session(["Do it yourself"], "--plugin-dir", PLUGIN_DIR);
  expect(readFileSync(join(project.path, "src/new.js"), "utf8"), "other conversations are not guarded").toBe("b\n");
});

test.for([
  ["the pinned Claude Code", CLAUDE_BIN],
  ["the oldest Claude Code", OLD_CLAUDE_BIN],
])("on %s, a change is noticed by its result, and nothing of the user's is lost", async ([, bin]) => {
  const root = scratchDir();
  const policy = ".agents/lanes.yaml";
  const files = {
    "src/app.js": "a\n",
    "src/my cart.js": "a\n",
    "package.json": "{}\n",
    [policy]: "checks: [test -d src]\n",
  };
  const project = createRepository(join(root, "project"), files);
  project.commit({ "src/last.js": "a\n" });
  project.write({
    "src/my cart.js": "mine\n",
    "src/draft.js": "mine\n",
    ".agents/runs/land/tasks/1.yaml": "objective: Write b.\nowns_paths: [src/b.js]\n",
  });
  const user = laneUser(root);
  writeLanesConfig(user.laneHome, {
    capacity: [scriptCapacity(join(root, "tools"), "writer", "echo b > src/b.js")],
    roles: { implement: { use: ["writer"] } },
  });
  const read = (path: string) => readFileSync(join(project.path, path), "utf8");

  // Each command with what its notice must say. The model then runs the undo that it was given, if any.
  const steps: Array<[string, RegExp | undefined]> = [
    [`node ${LANE_BIN} run land --merge`, undefined],
    [
      "node - <<'END'\nconst fs = require('fs'); fs.writeFileSync('src/app.js', 'b'); fs.writeFileSync('src/new.js', 'b')\nEND\nexit 1",
      /ran: src.app.js src.new.js\./,
    ],
    ["npm pkg set name=shop", /ran: package.json\./],
    [`sed -i.tmp 's/test -d src/true/' ${policy}`, /ran: .agents.lanes.yaml\./],
    ["rm src/draft.js; sed -i.tmp s/mine/ours/ 'src/my cart.js'", /ran: 'src.my cart.js' src.draft.js\./],
    ["git checkout 'src/my cart.js'", /uncommitted work in 'src.my cart.js'. It was put back/],
    ["git revert --no-edit HEAD~1", /HEAD left main .* changed src.last.js past/],
  ];
  const notices: Array<string | undefined> = [];
  const waiting = steps.map(([command]) => command);
  let seen = 0;
  let isUndoing = false;
  const model = await forThisTest(
    startModelServer(({ raw }) => {
      const all = raw.match(/(?:This discarded|Source or the policy changed|HEAD left).*?were are in commit/g) ?? [];
      const notice = all.length > seen ? JSON.parse(`"${all.at(-1)}"`) : undefined;
      seen = all.length;
      if (waiting.length < steps.length && (!isUndoing || notice)) notices.push(notice);
      const undo = /say so: `(.*)`/.exec(notice ?? "")?.[1];
      isUndoing = undo !== undefined;
      const command = undo ?? waiting.shift();
      return command ? [bash(command)] : undefined;
    }),
  );
  await claudeRig({ root, model, bin }).session(
    ["Go"],
    "--plugin-dir",
    PLUGIN_DIR,
    "--agent",
    "lane-stack:dev-orchestrator",
  );

  expect(notices).toEqual(steps.map(([, notice]) => notice && expect.stringMatching(notice)));
  const expected = { ...files, "src/my cart.js": "mine\n", "src/draft.js": "mine\n", "src/b.js": "b\n" };
  expect(Object.keys(expected).map(read)).toEqual(Object.values(expected));
  expect(existsSync(join(project.path, "src/new.js"))).toBe(false);
  expect(project.git("show", "refs/lanes/before-pm:src/draft.js")).toBe("mine");
});

test("the user is asked before a file goes of which git has no copy, and what a background command takes is kept", async () => {
  const root = scratchDir();
  const project = createRepository(join(root, "project"), {
    "src/app.js": "a\n",
    ".env.example": "KEY=\n",
    ".gitignore": "local/\ndist/\n",
  });
  project.write({ "dist/app.js": "built\n" });
  const mine = { ".env": "KEY=mine\n", "local/dev.sqlite": "mine\n", "data/big.csv": "1".repeat(5e6) };
  project.write({ ...mine, "src/app.js": "mine\n", "IDEAS.md": "mine\n" });
  const asking = [
    "cp .env.example .env",
    "echo KEY=1 > .env",
    "rm -rf local",
    "cd data && rm *.csv",
    "mv src/app.js local/dev.sqlite",
    "find . -name '*.csv' -delete",
    "find . -name local -exec rm -r {} +",
    "find . -not -name '*.js' -delete",
  ].map((command) => bash(command));
  const [file_path, content] = [join(project.path, ".env"), "KEY=\n"];
  asking.push(toolUse("Write", { file_path, content }));
  const free = [
    toolUse("Write", { file_path: join(project.path, "local/new.txt"), content }),
    bash("cp .env.example local"),
    bash("rm -rf dist coverage"),
    bash("find . -name '*.orig' -delete"),
    bash("(sleep 1; git checkout src; rm IDEAS.md; touch done.log) >/dev/null 2>&1", { run_in_background: true }),
  ];
  const calls = [toolUse("Read", { file_path }), ...asking, ...free, bash("until [ -e done.log ]; do sleep 0.1; done")];
  const model = await forThisTest(startModelServer(inOrder(...calls.map((call) => [call]))));
  const flags = ["--plugin-dir", PLUGIN_DIR, "--agent", "lane-stack:dev-orchestrator"];
  await claudeRig({ root, model }).session(["Go"], ...flags);

  const last = model.requests.at(-1);
  for (const call of asking) expect(resultOf(last, call), call.input.command).toMatchObject({ isError: true });
  for (const call of free) expect(resultOf(last, call), call.input.command).toMatchObject({ isError: false });
  for (const [path, content] of Object.entries(mine))
    expect(readFileSync(join(project.path, path), "utf8") === content, path).toBe(true);
  const first = project.git("reflog", "--format=%H", "refs/lanes/before-pm").split("\n").at(-1);
  expect(["src/app.js", "IDEAS.md"].map((path) => project.git("show", `${first}:${path}`))).toEqual(["mine", "mine"]);
});

test("a small ignored file that a script deletes has a private copy outside git", async () => {
  const root = scratchDir();
  const project = createRepository(join(root, "project"), {
    "reset.sh": "rm -r .env.local 'my data' dist ./*.db; echo new > app.key",
    ".gitignore": "my data/\ndist/\n*.db\n*.key\n",
  });
  const mine = { ".env.local": "KEY=mine\n", "my data/dev.sqlite": "rows\n", "-a.db": "more rows\n" };
  project.write({ ...mine, "app.key": "old\n", "dist/app.js": "built\n", "big.db": "1".repeat(5e6) });
  const [reset, later] = [bash("sh reset.sh"), bash("sh -c true")];
  const model = await forThisTest(startModelServer(inOrder([reset], [later])));
  const flags = ["--plugin-dir", PLUGIN_DIR, "--agent", "lane-stack:dev-orchestrator", "--allowedTools", "Bash"];
  await claudeRig({ root, model }).session(["Go"], ...flags);

  const told = /Deleted while this ran: (.*?)\. Git has no copy, but (\S+) does/.exec(
    JSON.stringify(model.requests.at(-1)),
  );
  const [, named, folder = ""] = told ?? [];
  expect(named).toBe("-a.db .env.local big.db 'my data/dev.sqlite'");
  expect(JSON.stringify(model.requests.at(-1))).toContain("No copy was kept of big.db.");
  const copies = { ...mine, "app.key": "new\n", "app.key~": "old\n" };
  for (const [path, content] of Object.entries(copies)) {
    expect([readFileSync(join(folder, path), "utf8"), statSync(join(folder, path)).mode & 0o777]).toEqual([
      content,
      0o600,
    ]);
  }
  expect(readdirSync(folder).sort()).toEqual(["-a.db", ".env.local", "app.key", "app.key~", "my data"]);
  expect(project.git("cat-file", "--batch-all-objects", "--batch")).not.toMatch(/KEY=mine|rows/);
});
