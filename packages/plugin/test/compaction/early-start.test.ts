import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLAUDE_BIN, PLUGIN_DIR, toolUse } from "@lane-stack/test-fixtures";
import { needs } from "@lane-stack/test-fixtures/vitest";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { answerAt, host, stubsIn } from "./host.js";

const ALLOWED = ["--plugin-dir", PLUGIN_DIR, "--permission-mode", "dontAsk", "--allowedTools", "Read,Bash"];

function print(claude, ...args) {
  const { cwd, env } = claude;
  return execa(CLAUDE_BIN, ["-p", "work", ...args, ...ALLOWED], { cwd, env, extendEnv: false, stdin: "ignore" });
}

test("under -p it compacts after the turn, prints the answer all the same, and the next run starts small", async () => {
  const claude = await host();
  claude.replies.push(...claude.work("night"), answerAt(200_000), answerAt(199_000));
  expect((await print(claude)).stdout).toBe("ANSWER");
  await print(claude, "--continue");

  expect(await claude.compactions()).toMatchObject([{ outcome: "compacted", trigger: "threshold" }]);
  expect(stubsIn(claude.last()).length).toBeGreaterThan(0);
});

test("it does not start where that would blank a JSON answer, or where the user turned auto-compact off", async () => {
  const [json, off] = [await host(), await host({ env: { DISABLE_AUTO_COMPACT: "1" } })];
  for (const claude of [json, off]) claude.replies.push(...claude.work("kept"), answerAt(250_000));
  expect(JSON.parse((await print(json, "--output-format", "json")).stdout).result).toBe("ANSWER");
  await print(off);

  expect(await json.compactions()).toMatchObject([{ outcome: "skipped", reason: expect.stringContaining("json") }]);
  expect(await off.compactions()).toMatchObject([{ outcome: "skipped", reason: expect.stringContaining("is off") }]);
});

test("a cold cache starts it early, and one that did not help is not repeated", async () => {
  const claude = await host({ options: { compactAtPercent: 5 } });
  claude.replies.push(
    ...claude.work("cold"),
    answerAt(45_000),
    answerAt(45_000, 0),
    answerAt(60_000),
    answerAt(61_000),
  );
  await claude.session(["warm", "cold", null, "still large", "and again"]);

  expect(await claude.compactions()).toMatchObject([{ outcome: "compacted", trigger: "cold-cache" }]);
  expect(claude.replies).toEqual([]);
});

test("one long turn that fills the context again is compacted again", async () => {
  const claude = await host();
  claude.replies.push(...claude.work("one"), answerAt(200_000), ...claude.work("two"), answerAt(200_000));
  await claude.session(["first", null, "second", null]);
  expect(await claude.compactions()).toMatchObject([{ trigger: "threshold" }, { trigger: "threshold" }]);
});

test("in a terminal it compacts after the turn, and a prompt typed during the turn survives", async (context) => {
  const program = needs(context, "tmux");
  const claude = await host({ options: { compactAtTokens: 50_000 } });
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [claude.env.ANTHROPIC_API_KEY] },
    projects: { [claude.cwd]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(claude.home, ".claude.json"), JSON.stringify(state));
  const isolated = { env: { ...claude.env, LANG: "C.UTF-8" }, extendEnv: false };
  const tmux = (...args) => execa(program, ["-S", join(claude.root, "tmux"), ...args], isolated);
  const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
  const shows = (pattern) => until(async () => expect((await tmux("capture-pane", "-p")).stdout).toMatch(pattern));
  const type = async (prompt) => {
    await tmux("send-keys", "-l", prompt);
    await shows(prompt);
    await tmux("send-keys", "Enter");
  };

  claude.replies.push(
    async () => {
      await type("TYPED MEANWHILE");
      await shows(/queued/i);
      // The first call of the group ends last.
      const slow = toolUse("Bash", { command: `sleep 0.3; cat ${claude.read("slow").input.file_path}` });
      return [slow, claude.read("quick")];
    },
    ...claude.work("terminal"),
    answerAt(50_000),
  );
  await tmux("new-session", "-d", "-x", "160", "-y", "60", "-c", claude.cwd, CLAUDE_BIN, ...ALLOWED);
  onTestFinished(() => tmux("kill-session"));
  await shows(/❯/);
  await type("FIRST PROMPT");
  await shows(/Compacted word for word/);
  await type("LAST PROMPT");
  await until(() => expect(claude.last().raw).toContain("LAST PROMPT"));

  // The session is still running, and may be rewriting its log.
  await until(async () =>
    expect(await claude.compactions()).toMatchObject([{ outcome: "compacted", trigger: "threshold" }]),
  );
  expect(claude.last().raw.split("TYPED MEANWHILE")).toHaveLength(2);
  expect(claude.last().raw).toContain("while you were working");
  expect(stubsIn(claude.last()).length).toBeGreaterThan(0);
});
