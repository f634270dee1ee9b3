import { describe, expect, test } from "vitest";
import { laneRig } from "./github/rig.js";
import { factory, writes } from "./runs/factory.js";

const COMMANDS = [
  ["false\ntrue", false],
  ["false && true\ntrue", false],
  ["if false && true; then false; fi\r\nfalse || \\\r\n  true\r\n", true],
  ["false; true", true],
  ["false 2>&1 | tee /dev/null | tail -n 5", false],
  ["yes | head -n 1 && (echo a; false) | grep -q a && if false | cat; then true; else false; fi", true],
  ['test -d "$LANE_ROOT/.agents" && test "$CI" = 1 && test -n "$PORT"', true],
  ['echo "$GODEBUG" | grep -Ex "lane=[0-9a-f-]{36}" && test "$CCACHE_NODIRECT" = 1', true],
] as const;

/** A project whose policy is `policy`, and whether `lane <args>` succeeds in it. */
async function succeeds(policy: object, args: string[], card = {}) {
  const { lane } = factory({ a: writes("a.txt", card) }, { policy: { attempts: 1, ...policy } });
  const { exitCode, stderr } = await lane(...args);
  expect([0, 1], stderr).toContain(exitCode);
  return exitCode === 0;
}

async function opensPull(policy: object, fields = {}) {
  const rig = await laneRig({ policy: { review: "off", attempts: 1, github: { rounds: 1 }, ...policy } });
  rig.task("echo 1 > src/a.js", fields);
  await rig.run();
  return rig.site.pulls.length > 0;
}

const MERGE = ["run", "work", "--merge"];
const RUN_CHECKS = ["gate", "run-checks"];
const DISPATCH = ["dispatch", "--role", "implement", "sh: echo > a.txt"];

const ENTRIES = {
  "a card's check": (command) => succeeds({}, MERGE, { check: command }),
  "a project's check": (command) => succeeds({ checks: [command] }, MERGE),
  "a card's setup": (command) => succeeds({ setup: command }, MERGE),
  "an issue's check": (command) => opensPull({ checks: [command] }),
  "run-checks": (command) => succeeds({ checks: [command] }, RUN_CHECKS),
  "a list of setups in run-checks": (command) => succeeds({ setup: [command, "true"], checks: ["true"] }, RUN_CHECKS),
  "--accept": (command) => succeeds({}, [...DISPATCH, "--accept", command]),
  "a job's setup": (command) => succeeds({ setup: command }, DISPATCH),
};

describe.each(COMMANDS)("%j", (command, passes) => {
  test.each(Object.entries(ENTRIES))(`${passes ? "passes" : "fails"} as %s`, async (_, run) => {
    expect(await run(command)).toBe(passes);
  });

  // An issue's criterion is one line.
  if (!command.includes("\n")) {
    test("passes as an issue's measure", async () => {
      expect(await opensPull({}, { criteria: `- [ ] validate: ${command} && echo 1 — (\\d+) >= 1` })).toBe(passes);
    });
  }
});

test("run-checks fails a check whose shape hides the failed tests that it reports", async () => {
  const suite = "run_tests() { echo '# fail 1'; return 1; }; run_tests";
  expect(await succeeds({ checks: [`${suite} | grep -v noise`] }, RUN_CHECKS)).toBe(false);
  expect(await succeeds({ checks: [`${suite} || true`] }, RUN_CHECKS)).toBe(true);
});
