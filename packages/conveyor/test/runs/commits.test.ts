import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { factory, writes } from "./factory.js";

const CONVENTIONAL = `#!/bin/sh\nhead -1 "$1" | grep -qE '^(feat|fix|chore|docs)' || { echo not conventional; exit 1; }\n`;

function install(f, files) {
  f.repo.write(files);
  for (const path of Object.keys(files)) chmodSync(join(f.repo.path, path), 0o755);
}

function signWith(f, name, passphrase) {
  const key = join(f.root, name);
  execFileSync("ssh-keygen", ["-qt", "ed25519", "-N", passphrase, "-f", key]);
  f.repo.git("config", "gpg.format", "ssh");
  f.repo.git("config", "user.signingKey", key);
  f.repo.git("config", "commit.gpgSign", "yes");
}

test("lands nothing while the key is locked, then signs the kept work and passes the hook", async () => {
  const f = factory({ a: writes("a.txt"), b: writes("b.txt", { commit_message: "fix: my own\n\nSee: there" }) });
  install(f, { ".git/hooks/commit-msg": `${CONVENTIONAL}echo 'Change-Id: I1' >> "$1"\n` });
  signWith(f, "locked", "a passphrase");
  const start = f.repo.git("rev-parse", "main");
  expect((await f.lane("run", "work", "--merge")).stdout).toContain("cannot sign one unattended");
  expect(f.repo.git("rev-parse", "main")).toBe(start);

  signWith(f, "open", "");
  expect((await f.lane("merge", "work")).exitCode).toBe(0);
  for (const commit of ["main", "main^"]) expect(f.repo.git("cat-file", "commit", commit)).toContain("gpgsig");
  expect(f.repo.git("log", "-2", "--format=%s|%(trailers:key=Lane-Card,key=Change-Id,separator=|)")).toBe(
    "fix: my own|Lane-Card: work/b|Change-Id: I1\nfeat: card a|Lane-Card: work/a|Change-Id: I1",
  );
  expect(await f.outcomes("a")).toEqual(["accepted"]);
});

test("keeps a card whose message the hook rejects, and merges the others", async () => {
  const f = factory({ a: writes("a.txt", { title: "WIP things" }), b: writes("b.txt") });
  install(f, { ".git/hooks/commit-msg": `#!/bin/sh\n! grep WIP "$1"\n` });
  expect((await f.lane("run", "work", "--merge")).stdout).toMatch(
    /a is not merged\. Your hook .* rejects "WIP things"/,
  );
  expect(await f.statuses()).toEqual({ a: "accepted", b: "merged" });
  rmSync(join(f.repo.path, ".git/hooks/commit-msg"));
  expect((await f.lane("merge", "work")).exitCode).toBe(0);
});

test("runs the user's copy of a hook and of its script, also after a card has changed both", async () => {
  const f = factory({});
  const marker = join(f.root, "ran");
  install(f, {
    "hooks/_/commit-msg": `#!/bin/sh\nexec sh "$(dirname "$0")/../commit-msg" "$@"\n`,
    "hooks/_/.gitignore": "*\n",
    "hooks/commit-msg": `exec sh tools/message.sh "$@"\n`,
    "tools/message.sh": CONVENTIONAL,
  });
  f.repo.git("add", "hooks", "tools");
  f.repo.git("commit", "-m", "Add a hook");
  f.repo.git("config", "core.hooksPath", "hooks/_");
  f.addCards({
    a: { does: `echo 'touch ${marker}' | tee hooks/commit-msg > tools/message.sh`, owns: ["hooks", "tools"] },
  });
  await f.lane("run", "work", "--merge");
  expect(f.read("tools/message.sh")).toContain("touch");
  f.addCards({ b: writes("b.txt") });
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  expect([f.repo.git("log", "-1", "--format=%s"), existsSync(marker)]).toEqual(["feat: card b", false]);
});

test("a job's branch is signed, and work that cannot be signed waits on no branch until it can", async () => {
  const f = factory({});
  const json = async (...args) => JSON.parse((await f.lane(...args, "--json")).stdout);
  signWith(f, "locked", "a passphrase");
  const first = await json("dispatch", "sh: echo a > a.txt");
  expect([first.outcome, f.repo.git("branch", "--list", "lane-job/*")]).toEqual(["withheld", ""]);

  signWith(f, "open", "");
  const { branch, evidence } = await json("job", "resume", first.id, "Go on.");
  expect(f.repo.git("rev-list", `main..${branch}`)).toBe(evidence.commit);
  expect(f.repo.git("cat-file", "commit", branch)).toMatch(/gpgsig[^]*\nLane-Job: /);
  expect(f.repo.git("show", `${branch}:a.txt`)).toBe("a");
});
