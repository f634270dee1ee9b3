import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Card, factory } from "./factory.js";

/** For a longer hunt: LANE_TEST_SEEDS=100. */
const SEEDS = Array.from({ length: Number(process.env.LANE_TEST_SEEDS ?? 2) }, (_, index) => index + 1);
const PROJECT_CHECK = "! grep -rq BROKEN src";
const USERS_FILES = { "README.md": "uncommitted\n", "notes.txt": "untracked\n", ".env": "ignored\n" };
const KINDS = ["good", "strays", "breaks", "hangs", "shares", "mends"] as const;

const cardPlan = fc.record({ kind: fc.constantFrom(...KINDS), below: fc.uniqueArray(fc.nat(20), { maxLength: 2 }) });
const killPlan = fc.oneof(
  fc.record({ afterLines: fc.integer({ min: 1, max: 14 }), thenMs: fc.nat(40) }),
  fc.record({
    atGit: fc.constantFrom(
      "*update-ref*refs/heads/main*",
      "*update-ref*",
      "*merge-tree*",
      "*write-tree*",
      "*--dry-run*",
    ),
  }),
);
const plan = fc.record({
  cards: fc.array(cardPlan, { minLength: 4, maxLength: 4 }),
  kills: fc.array(killPlan, { minLength: 5, maxLength: 5 }),
});

function cardOf(kind: (typeof KINDS)[number], id: string, dependsOn: string[]): Card {
  const good = `echo ${id} > src/${id}`;
  const does = {
    good,
    shares: `${good}; grep -qx ${id} src/shared || echo ${id} >> src/shared`,
    strays: `${good}; echo stray > README.md`,
    breaks: `${good}; echo BROKEN >> src/${id}`,
    mends: `${good}; told 'once it is merged' || echo BROKEN >> src/${id}`,
    hangs: `${good}; sleep 600`,
  }[kind];
  const owns = kind === "shares" ? [`src/${id}`, "src/shared"] : `src/${id}`;
  // Talk keeps a slow machine from looking like a hang.
  return { does: `echo begun; ${does}`, owns, check: `grep -qx ${id} src/${id}`, depends_on: dependsOn };
}

test.for(SEEDS)(
  "keeps main green and loses nothing, whatever writers do and whenever it is killed (seed %i)",
  async (seed) => {
    const [{ cards: random, kills }] = fc.sample(plan, { seed, numRuns: 1, unbiased: true }) as [
      typeof plan extends fc.Arbitrary<infer Plan> ? Plan : never,
    ];
    // Every run has each of the four kinds of writer, somewhere among the random ones.
    const planned = random.flatMap((card, index) => [card, { kind: KINDS[(index + seed) % 4]!, below: [] }]);
    const cards = planned.map(({ kind, below }, index) => {
      const dependsOn = [...new Set(below.filter((n) => n % 2 === 0 && index > 0).map((n) => `c${(n / 2) % index}`))];
      return { id: `c${index}`, kind, dependsOn };
    });
    const f = factory(Object.fromEntries(cards.map(({ id, kind, dependsOn }) => [id, cardOf(kind, id, dependsOn)])), {
      files: { "src/shared": "", ".gitignore": ".env\n" },
      policy: { checks: [PROJECT_CHECK] },
      config: { parallel: 8 },
    });
    f.repo.write(USERS_FILES);
    const run = () => f.lane("run", "work", "--merge", "--idle-timeout", "1s");
    const accepted = new Map<string, { id: string; attempt: number }>();

    let killed = 0;
    for (const kill of kills) {
      f.interceptGit("atGit" in kill ? kill.atGit : "never", 'git "$@"; kill -9 $PPID');
      const controller = run();
      let lines = 0;
      if ("afterLines" in kill) {
        controller.stderr.on("data", (chunk: Buffer) => {
          lines += chunk.toString().split("\n").length - 1;
          if (lines >= kill.afterLines) void sleep(kill.thenMs).then(() => controller.kill("SIGKILL"));
        });
      }
      if ((await controller).signal === "SIGKILL") killed++;
      for (const { id } of cards) {
        const receipt = f.read(`.agents/runs/work/artifacts/${id}/acceptance.json`);
        if (receipt) accepted.set(JSON.parse(receipt).commit, { id, attempt: JSON.parse(receipt).attempt });
      }
    }
    expect(killed).toBeGreaterThan(0);
    f.interceptGit("never", "true");
    expect((await run()).stdout).toContain("is blocked");

    // Every commit that main pointed to passes the project's check and those of the cards in it.
    for (const commit of new Set(f.repo.git("rev-list", "-g", "main").split("\n"))) {
      const landed = f.repo.git("log", "--format=%(trailers:key=Lane-Card,valueonly)", commit).match(/c\d+/g) ?? [];
      expect(new Set(landed).size).toBe(landed.length);
      const checks = [PROJECT_CHECK, ...landed.map((id) => `grep -qx ${id} src/${id}`), "grep -q Sample README.md"];
      const script = `mkdir ../${commit} && git archive ${commit} | tar -xC ../${commit} && cd ../${commit} && ${checks.join(" && ")}`;
      expect(spawnSync("sh", ["-c", script], { cwd: f.repo.path }).status, commit).toBe(0);
    }
    // No accepted work is lost, and none is redone unless the queue sent it back.
    for (const [commit, { id, attempt }] of accepted) {
      expect(f.repo.git("for-each-ref", "--points-at", commit, "refs/lanes")).not.toBe("");
      const { attempts } = await f.card(id);
      if (attempts.at(-1)?.number !== attempt)
        expect(attempts.find(({ number }) => number === attempt)?.outcome).toBe("sent-back");
    }
    // Each card that can land has landed, unless this machine was so slow that its writer seemed to hang.
    const landable = new Set<string>();
    for (const { id, kind, dependsOn } of cards) {
      const isSound = ["good", "shares", "mends"].includes(kind) && dependsOn.every((below) => landable.has(below));
      const { status } = await f.card(id);
      if (status === "merged") landable.add(id);
      if (!isSound || !(await f.outcomes(id)).includes("timed-out"))
        expect(status === "merged", `${id} ${kind}: ${status}`).toBe(isSound);
      if (status === "merged" && kind === "shares") expect(f.onMain("src/shared")).toContain(id);
    }
    expect(Object.keys(USERS_FILES).map(f.read)).toEqual(Object.values(USERS_FILES));
    expect(f.repo.git("status", "--porcelain")).toBe("M README.md\n?? .agents/runs/\n?? notes.txt");
    expect(readdirSync(join(f.repo.path, ".git")).filter((name) => name.startsWith("index."))).toEqual([]);
    expect(existsSync(join(f.repo.path, ".git/conveyor/landing.json"))).toBe(false);
  },
);
