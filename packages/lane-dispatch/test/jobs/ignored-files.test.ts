import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { factory } from "../factory.js";

const RULES = ".env*\ndist/\ntarget/\n__pycache__/\ngenerated/\nnotes/\n*.log\n*.csv\n/tool\n";
const PUT = 'put() { mkdir -p "$(dirname "$1")"; printf "$2" > "$1"; }; put a.txt a';

function open(script: string, files = {}) {
  return factory({ files: { ".gitignore": RULES, ...files }, writers: { writer: `${PUT}\n${script}` } });
}

test("a Lane's ignored work is kept with its job and named, and is on no branch", async () => {
  const script = `put .env.example KEY=; put src/target/aim.py aim; put notes/é.md one; put notes/deep/b.md two
    put forced.csv 1; git add -f forced.csv; git init -q notes/deep; head -c 9000000 /dev/zero | tr '\\0' 1 > big.csv`;
  const { json, lane, laneHome, repo } = open(script);
  const { id, outcome, branch, evidence } = await json("dispatch", "--accept", "test ! -e notes", "Write");
  const folder = join(laneHome, "jobs", id, "ignored");
  expect(outcome).toBe("done");
  expect(evidence.ignored).toEqual({
    paths: ["src/target/aim.py", ".env.example", "notes/", "big.csv"],
    unkept: ["big.csv"],
    folder,
  });
  const kept = [".env.example", "src/target/aim.py", "notes/é.md", "notes/deep/b.md"];
  expect(kept.map((path) => readFileSync(join(folder, path), "utf8"))).toEqual(["KEY=", "aim", "one", "two"]);
  expect([existsSync(join(folder, "big.csv")), statSync(folder).mode & 0o777]).toEqual([false, 0o700]);
  expect(repo.git("diff", "--name-only", "main", branch)).toBe("a.txt\nforced.csv");
  expect((await lane("job", "status", id)).stdout).toContain(
    `notes/, big.csv. No room to keep big.csv. Kept in ${folder}`,
  );
});

test("nothing is said of tools' output, and only a little of it is kept", async () => {
  const script = `put dist/a.js a; put app/target/a.d a; put src/__pycache__/a.pyc 'a\\0'; put src/run.log a; put tool 'a\\0'
    mkdir generated; for n in $(seq 201); do echo $n > generated/$n.js; done; ln -s /etc/hostname link.csv`;
  const policy = { ".agents/lanes.yaml": "{setup: echo 1 > made.csv, copy: [.env]}", "app/Cargo.toml": "" };
  const { json, laneHome, repo } = open(`${script}; echo more >> .env`, policy);
  repo.write({ ".env": "KEY=mine\n" });
  const { id, outcome, evidence } = await json("dispatch", "Write");
  expect([outcome, evidence.ignored]).toEqual(["done", undefined]);
  expect(readdirSync(join(laneHome, "jobs", id, "ignored")).sort()).toEqual(["app", "dist", "src", "tool"]);
});
