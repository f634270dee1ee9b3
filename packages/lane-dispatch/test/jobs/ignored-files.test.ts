import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { factory } from "../factory.js";

const RULES =
  ".env*\ndist/\ntarget/\n__pycache__/\ngenerated/\nnotes/\n*.log\n*.csv\n/tool\n*.png\n*.db\n*.class\nnode_modules/\ncmake/\nscans/\n";
const PUT = 'put() { mkdir -p "$(dirname "$1")"; printf "$2" > "$1"; }; put a.txt a';
const MANY = "many() { mkdir -p $1; for n in $(seq $2); do echo $n > $1/$n.js; done; }";

function open(script: string, files = {}) {
  return factory({ files: { ".gitignore": RULES, ...files }, writers: { writer: `${PUT}\n${MANY}\n${script}` } });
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
  const script = `put dist/a.js a; put app/target/a.d a; put src/__pycache__/a.pyc 'a\\0'; put src/run.log a; put tool 'a\\0'; chmod +x tool
    put test.db 'a\\0'; put A.class 'a\\0'; many generated 501; many node_modules 201; many cmake 501; put cmake/CMakeCache.txt a
    ln -s /etc/hostname link.csv`;
  const policy = { ".agents/lanes.yaml": "{setup: echo 1 > made.csv, copy: [.env]}", "app/Cargo.toml": "" };
  const { json, laneHome, repo } = open(script, policy);
  repo.write({ ".env": "KEY=mine\n", "test.db": "b\0" });
  repo.write(Object.fromEntries(Array.from({ length: 490 }, (_, n) => [`generated/${n}.js`, ""])));
  const { id, outcome, evidence } = await json("dispatch", "Write");
  expect([outcome, evidence.ignored]).toEqual(["done", undefined]);
  expect(readdirSync(join(laneHome, "jobs", id, "ignored")).sort()).toEqual([
    "A.class",
    "app",
    "dist",
    "src",
    "test.db",
    "tool",
  ]);
});

test("a large ignored folder and a picture are named, and kept if there is room", async () => {
  const { json } = open("many notes 300; many scans 501; put logo.png 'a\\0'");
  const { paths, unkept, folder } = (await json("dispatch", "Write")).evidence.ignored;
  expect([paths, unkept]).toEqual([["logo.png", "notes/", "scans/"], ["scans/"]]);
  expect([readdirSync(folder), readdirSync(join(folder, "notes")).length]).toEqual([["logo.png", "notes"], 300]);
});

test("edits to copied files are kept and named, and reach neither a branch nor the user's files", async () => {
  const script = "echo NEW=1 >> .env; echo b >> mine.txt; echo c > scans/7.js";
  const { json, lane, repo } = open(script, { ".agents/lanes.yaml": "copy: [.env, .env.test, mine.txt, scans]" });
  repo.write({ ".env": "OLD=1\n", ".env.test": "", "mine.txt": "a\n" });
  repo.write(Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`scans/${n}.js`, ""])));
  const { id, branch, evidence } = await json("dispatch", "Write");
  expect(evidence.ignored.paths).toEqual(["scans/7.js", "mine.txt", ".env"]);
  const texts = [evidence.ignored.folder, repo.path].map((folder) => readFileSync(join(folder, ".env"), "utf8"));
  expect(texts).toEqual(["OLD=1\nNEW=1\n", "OLD=1\n"]);
  expect(repo.git("diff", "--name-only", "main", branch)).toBe("a.txt");
  expect((await lane("job", "status", id)).stdout).toContain(
    "Only a copy was edited of your scans/7.js, mine.txt, .env",
  );
});
