import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { dispatch } from "@lane-stack/lane-dispatch";
import { readLedger } from "@lane-stack/lane-dispatch/ledger";
import { resultOf, startModelServer, text, toolUse, writeFiles } from "@lane-stack/test-fixtures";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { factory } from "../factory.js";

test("a job leaves a branch and its evidence, and the user's checkout as it was", async () => {
  const { repo, lane, json } = factory({
    folder: "мой проект",
    files: { "README.md": "# Sample\n", ".gitignore": "*.log\n" },
    writers: { writer: "cat > out.txt; echo 1 > left.log; printf '\\033]0;title\\007Wrote it\\n'" },
  });
  repo.git("config", "--remove-section", "user");
  repo.write({ "README.md": "unsaved" });
  const result = await json("dispatch", "--accept", "grep flag out.txt && test ! -e left.log", "Add a flag");
  expect(result).toMatchObject({ ok: true, outcome: "done", capacity: "writer", costUsd: 0 });
  expect(result.evidence).toMatchObject({
    files: [{ path: "out.txt", status: "added" }],
    accept: { ok: true },
    tree: repo.git("rev-parse", `${result.branch}^{tree}`),
  });
  expect(repo.git("log", "-1", "--format=%s by %an", result.branch)).toBe("Add a flag by Lane Stack");
  expect(readFileSync(result.evidence.diffFile, "utf8")).toContain("+Add a flag");
  expect(repo.git("status", "--short", "--branch")).toBe("## main\n M README.md");

  const failed = await lane("dispatch", "--accept", "echo 2 tests failed; exit 3", "Add a flag");
  expect(failed.exitCode).toBe(1);
  expect(failed.stdout).toMatch(
    /^Wrote it\n\nJob \S+: accept-failed[^]*Branch lane-job[^]*exit code 3:\n2 tests failed$/,
  );
  expect(failed.stderr).toMatch(/runs on writer\.\nWrote it\nRunning echo/);
});

test("a Lane can compare with the user's branches and tags, and a check that lacks an install says so", async () => {
  const { repo, env } = factory({
    files: { ".gitignore": "tools\n" },
    writers: {
      writer:
        "git diff --name-only main; git describe --tags --abbrev=0; git commit -q --allow-empty -m x && git branch -qD main; mkdir tools; touch tools/test out.txt",
    },
  });
  repo.git("tag", "v1");
  repo.git("checkout", "-qb", "lane/feature");
  repo.commit({ "new.txt": "new" });
  expect(await dispatch({ cwd: repo.path, env, brief: "Work", accept: "cat tools/test" })).toMatchObject({
    text: "new.txt\nv1",
    outcome: "accept-failed",
    advice: expect.stringContaining("setup: npm ci"),
  });
  expect(repo.git("log", "--format=%s", "main")).toBe("Start the sample");
});

test("a job's branch holds a file as the user's filter stores it, and a job with no such filter gets no branch", async () => {
  const { repo, env } = factory({
    files: { ".gitattributes": "*.txt filter=crypt\n" },
    writers: { writer: "echo plain > a.txt" },
  });
  const locked = await dispatch({ cwd: repo.path, env, brief: "Work" });
  expect(locked).toMatchObject({ outcome: "withheld", branch: undefined, evidence: { unfiltered: ["a.txt"] } });
  expect(repo.git("show", `${locked.evidence.withheld.ref}:a.txt`)).toBe("plain");
  for (const role of ["clean", "smudge"]) repo.git("config", `filter.crypt.${role}`, "rev");
  const { branch } = await dispatch({ cwd: repo.path, env, brief: "Work", accept: "grep plain a.txt" });
  expect(repo.git("show", `${branch}:a.txt`)).toBe("nialp");
});

test("a copied secret keeps a job off any branch, and out of the history of the job that mends it", async () => {
  const { repo, lane } = factory({
    files: { ".gitignore": ".env\n", ".agents/lanes.yaml": "copy: .env\n" },
    writers: { writer: "if test -f a.txt; then echo clean > a.txt; else cp .env a.txt; echo kept > b.txt; fi" },
  });
  repo.write({ ".env": "API_TOKEN=made-up-9f3k2\n" });
  const { stdout, exitCode } = await lane("dispatch", "Work");
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining("a.txt holds the value of API_TOKEN in .env")]);
  expect(repo.git("branch", "--list", "lane-job/*")).toBe("");
  expect((await lane("job", "resume", /Job (\S+):/.exec(stdout)[1], "Mend it")).exitCode).toBe(0);
  const history = repo.git("log", "--branches", "-p");
  expect([history.includes("+kept"), history.includes("9f3k2")]).toEqual([true, false]);
});

test("a secret that a Lane has from the environment keeps a job off any branch", async () => {
  const { repo, env } = factory({});
  const writer = { name: "writer", agent: "command", run: ["sh", "-c", "echo $NPM_TOKEN $REGION > a"], cost: "free" };
  const config = { capacity: [writer], roles: { implement: { use: ["writer"] } }, env: ["NPM_TOKEN", "REGION"] };
  const run = (more) =>
    dispatch({ cwd: repo.path, env: { ...env, ...more }, brief: "Work", config: { ...config, sandbox: "off" } });
  expect((await run({ NPM_TOKEN: "made-up-9f3k2" })).evidence.withheld.reasons).toEqual([
    "a holds the value of NPM_TOKEN in your environment",
  ]);
  expect((await run({ REGION: "eu-central-1" })).outcome).toBe("done");
});

test("an empty diff, a crash and a failed setup are each told apart", async () => {
  const { repo, env } = factory({
    writers: { writer: "grep -q crash || exit 0; echo half > half.txt; echo boom >&2; exit 9" },
  });
  const run = (brief: string, role?: string) => dispatch({ cwd: repo.path, env, brief, role, accept: "true" });
  expect(await run("nothing")).toMatchObject({ ok: false, outcome: "empty", branch: undefined });
  expect(await run("nothing", "review")).toMatchObject({ ok: true, outcome: "done" });
  expect(repo.git("branch", "--list", "lane-job/*")).toBe("");
  const crashed = await run("crash");
  expect(crashed).toMatchObject({ ok: false, outcome: "crashed", message: expect.stringMatching(/code 9: boom/) });
  expect(repo.git("show", `${crashed.branch}:half.txt`)).toBe("half");
  repo.commit({ ".agents/lanes.yaml": "setup: echo no registry; false\nchecks: [npm test]\n" });
  expect(await run("nothing")).toMatchObject({
    outcome: "setup-failed",
    message: expect.stringMatching(/no registry/),
  });
});

test("a job moves on from spent capacity, remembers it, and stops when all is spent", async () => {
  const { repo, lane, json, capacity, configure } = factory({
    writers: { dry: "echo 'Resets in 2h' >&2; exit 75", paid: "cat > out.txt", spare: "cat > out.txt" },
  });
  const all = capacity.map((entry, at) => (at === 1 ? { ...entry, cost: "metered" } : entry));
  configure({ capacity: all });
  expect(await json("dispatch", "Work")).toMatchObject({ ok: true, capacity: "spare" });

  configure({ capacity: all, roles: { implement: { use: ["dry", "paid"] } } });
  const stopped = await json("dispatch", "Work");
  expect(stopped).toMatchObject({
    ok: false,
    outcome: "exhausted",
    refillsAt: expect.any(String),
    reasons: [{ capacity: "dry" }, { capacity: "paid" }],
  });
  expect(stopped.capacity).toBeUndefined();
  const [dryRun, shown] = await Promise.all([json("dispatch", "--dry-run", "Work"), json("capacity")]);
  expect(shown.plans).toEqual([dryRun.plan]);

  const paid = await lane("dispatch", "--may-spend", "metered", "Work");
  expect([paid.exitCode, paid.stdout, paid.stderr]).toEqual([
    0,
    expect.stringMatching(/cost unknown/),
    expect.stringMatching(/meter/),
  ]);
  const id = /Job (\S+):/.exec(paid.stdout)?.[1] ?? "";
  const refused = await json("job", "resume", id, "More");
  expect(refused.outcome).toBe("exhausted");
  const again = await json("job", "resume", refused.id, "--may-spend", "metered", "Again");
  expect(repo.git("rev-parse", `${again.branch}~`)).toBe(repo.git("rev-parse", `lane-job/${id}`));
  expect((await lane("capacity", "--reset")).stdout).toMatch(/1\. dry/);
  expect((await json("costs")).total).toMatchObject({ jobs: 5, costUsd: 0, unmetered: 2 });
});

test("named files count against the window before anything starts", async () => {
  const { repo, env } = factory({ files: { "big.txt": "word ".repeat(200_000) } });
  const result = await dispatch({ cwd: repo.path, env, brief: "Read it", files: ["big.txt"] });
  expect(result).toMatchObject({ outcome: "refused", capacity: undefined });
  repo.write({ "draft.txt": "unsaved" });
  expect((await dispatch({ cwd: repo.path, env, brief: "Read it", files: ["draft.txt"] })).message).toMatch(
    /not committed/,
  );
});

test("an answer must fit its schema, after one chance to correct it", async () => {
  const script = `case "$(cat)" in
    *"must be number"*) printf 'Sorry, {my} slip:\\n\`\`\`json\\n{"token": "kept as it is", "score": 3}\\n\`\`\`\\n';;
    *stubborn*|*"no JSON"*) echo 'No.';;
    *) echo '{"score": "high"}';; esac`;
  const { repo, env, json, lane } = factory({ writers: { writer: script } });
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    type: "object",
    properties: { score: { type: "number" } },
    required: ["score"],
  };
  repo.write({ "schema.json": `\uFEFF${JSON.stringify(schema)}`, "bad.json": '{"type":"objekt"}' });
  const result = await json("dispatch", "--role", "review", "--schema", "schema.json", "Score it");
  expect(result).toMatchObject({ ok: true, answer: { score: 3, token: "kept as it is" } });
  expect(
    await dispatch({ cwd: repo.path, env, role: "review", brief: "stubborn", answerSchema: schema }),
  ).toMatchObject({ outcome: "bad-answer" });
  expect(readLedger(env).map(({ attempts }) => attempts.length)).toEqual([2, 2]);
  expect((await lane("dispatch", "--schema", "bad.json", "Score it")).exitCode).toBe(2);
});

test("a credential reaches no record and no output", async () => {
  const secret = "made-up-value-0123456789";
  const { laneHome, lane } = factory({
    env: { NPM_TOKEN: secret },
    config: { env: ["NPM_TOKEN"] },
    writers: { writer: "echo $NPM_TOKEN; echo $NPM_TOKEN >&2; echo 1 > out.txt" },
  });
  const { stdout, stderr } = await lane("dispatch", "--accept", "echo $NPM_TOKEN; false", `Use ${secret}`);
  expect(stdout).toContain("[redacted]");
  expect(stdout + stderr).not.toContain(secret);
  expect(execaSync("grep", ["-rl", secret, laneHome], { reject: false }).stdout).toBe("");
});

test("bad usage exits 2, names the remedy and starts no job", async () => {
  const { root, laneHome, env, lane } = factory();
  writeFiles(root, { "outside.txt": "x" });
  const cases: Array<[string[], RegExp]> = [
    [["dispatch"], /Give the brief/],
    [["dispatch", " "], /brief is empty/],
    [["dispatch", "--role", "implemnt", "x"], /implement/],
    [["dispatch", "--may-spend", "all", "x"], /only `metered`/],
    [["dispatch", "--base", "nowhere", "x"], /no commit called nowhere/],
    [["dispatch", "--file", join(root, "outside.txt"), "x"], /outside the repository/],
    [["dispatch", "--accept", "", "x"], /accept command is empty/],
    [["job", "status", "nope"], /no job nope/],
    [["costs", "--since", "2027-02-30"], /--since takes/],
  ];
  for (const [args, remedy] of cases)
    expect(await lane(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(remedy) });
  expect(readLedger(env)).toEqual([]);
  rmSync(join(laneHome, "lanes.yaml"));
  expect(await lane("dispatch", "x")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/does not exist.*doctor/),
  });
});

test("the real Claude Code commits in its Lane, is metered by us, and resumes its conversation", async () => {
  const first = toolUse("Bash", { command: "echo one > a.txt && git add a.txt && git commit -qm one && env" });
  const second = toolUse("Bash", { command: "cat a.txt > b.txt" });
  const replies = [[first], [text("First done.")], [second], [text("Second done.")]];
  const model = await forThisTest(
    startModelServer(() => ({ blocks: replies.shift() ?? [], inputTokens: 1000, outputTokens: 100 })),
  );
  const paid = {
    name: "paid",
    agent: "claude",
    model: "scripted-model",
    base_url: model.url,
    key_env: "SCRIPTED_KEY",
    cost: "metered",
    context: 200_000,
    price: { in: 2, out: 10 },
  };
  const { repo, json, lane } = factory({
    env: { SCRIPTED_KEY: "made-up-provider-key" },
    config: { capacity: [paid], roles: { implement: { use: ["paid"], may_spend: ["metered"], max_usd: 5 } } },
  });
  const job = await json(
    "dispatch",
    "--accept",
    'test -z "$SCRIPTED_KEY$ANTHROPIC_API_KEY$ANTHROPIC_AUTH_TOKEN"',
    "Write the first file",
  );
  expect(job).toMatchObject({
    ok: true,
    text: "First done.",
    model: "scripted-model",
    tokens: { input: 2000, output: 200 },
  });
  expect(job.costUsd).toBeCloseTo(0.006);
  expect(resultOf(model.requests[1], first)?.text).toMatch(/PORT=\d+/);
  expect(resultOf(model.requests[1], first)?.text).not.toContain("made-up-provider-key");

  const resumed = await json("job", "resume", job.id.slice(-8), "Now the second");
  expect(resumed).toMatchObject({
    ok: true,
    session: job.session,
    evidence: { files: [{ path: "a.txt" }, { path: "b.txt" }] },
  });
  expect(model.requests[2]?.raw).toMatch(/First done[^]*Now the second/);
  expect(repo.git("show", `${resumed.branch}:b.txt`)).toBe("one");
  expect((await lane("job", "logs", resumed.id)).stdout).toMatch(/> Bash cat a.txt > b.txt\nSecond done/);
  const { stdout } = await lane("costs", "--since", "today");
  for (const name of ["implement", "scripted-model", "done", "\\d{4}-\\d\\d-\\d\\d", "total"]) {
    expect(stdout).toMatch(new RegExp(`^${name} +2 +4000 +0 +400 +\\$0.0120$`, "m"));
  }
});
