import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { checkCommit, parsePolicy } from "@lane-stack/gate";
import { openRepository } from "@lane-stack/host";
import { acquireWorkspace } from "@lane-stack/lane-dispatch";
import { writeFiles } from "@lane-stack/test-fixtures";
import { sandboxWorks } from "@lane-stack/test-fixtures/lanes";
import { expect, test } from "vitest";
import { checkCounter } from "./check-counter.js";
import { factory, writes } from "./factory.js";

/** Runs a policy's checks on the repository's HEAD, and says which of them ran. */
function project(files = {}) {
  const f = factory({}, { files });
  const check = async (settings, env = {}) => {
    const policy = parsePolicy(JSON.stringify(settings));
    const workspace = await acquireWorkspace(await openRepository(f.repo.path), { env: { ...f.user.env, ...env } });
    try {
      const results = await checkCommit({ workspace, policy }, f.repo.git("rev-parse", "HEAD"), policy.checks);
      return results.map(({ ok, remembered }) => (!ok ? "failed" : remembered ? "known" : "ran")).join();
    } finally {
      await workspace.release();
    }
  };
  return { ...f, check };
}

test("runs a check once for one tree, across the judge, the queue and processes", async () => {
  const { ask, count } = await checkCounter();
  const f = factory({ a: writes("a", { verification: [] }) }, { policy: { checks: [ask("suite$(ls a)")] } });
  await f.lane("run", "work");
  expect((await f.lane("merge", "work")).exitCode).toBe(0);
  expect(count("suitea")).toBe(1);
});

test("runs it again for another tree, setup, copied file, variable, program or sandbox", async () => {
  const p = project({ ".gitignore": ".env\n" });
  const settings = { checks: ["true"], copy: [".env"] };
  p.repo.write({ ".env": "A=1" });
  const changes = {
    nothing: () => {},
    tree: () => p.repo.commit({ file: "" }),
    setup: () => Object.assign(settings, { setup: "true" }),
    copy: () => p.repo.write({ ".env": "A=22" }),
    variable: () => Object.assign(p.user.env, { TZ: "Asia/Tokyo" }),
    program: () => writeFiles(join(p.root, "bin"), { cc: "new" }),
    ...(sandboxWorks && { sandbox: () => p.configure({ sandbox: "off" }) }),
  };
  for (const [name, change] of Object.entries(changes)) {
    change();
    expect([name, await p.check(settings), await p.check(settings)]).toEqual([name, "ran", "known"]);
  }
});

test("runs a check that reads git again for another commit of the same tree, and never remembers a failure", async () => {
  const p = project();
  const settings = { checks: ["true", "! git log -1 --format=%s | grep WIP"] };
  expect(await p.check(settings)).toBe("ran,ran");
  expect(await p.check(settings)).toBe("known,known");
  p.repo.git("commit", "--amend", "-m", "WIP");
  expect(await p.check(settings)).toBe("ran,failed");
});

test("runs a known check again when a later one needs what it leaves in the tree", async () => {
  const p = project({ generated: "old\n" });
  expect(await p.check({ checks: ["true", "grep old generated"] })).toBe("ran,ran");
  expect(await p.check({ checks: ["true", "echo new > generated"] })).toBe("known,ran");
  expect(await p.check({ checks: ["echo new > generated", "grep new generated"] })).toBe("ran,ran");
  expect(await p.check({ checks: ["echo new > generated", "grep old generated"] })).toBe("ran,failed");
});

test("runs a check with paths only when they, a manifest or its script change", async () => {
  const p = project({ "src/a.c": "", "check.sh": "true", "package.json": "{}" });
  const settings = { checks: [{ command: "sh check.sh", paths: "src" }] };
  const after = (files) => (p.repo.commit(files), p.check(settings));
  expect(await p.check(settings)).toBe("ran");
  expect(await after({ "docs/guide.md": "", "notes.txt": "" })).toBe("known");
  expect(await after({ "src/b.c": "" })).toBe("ran");
  expect(await after({ "src/a.c": null })).toBe("ran");
  expect(await after({ "package.json": "{ }" })).toBe("ran");
  expect(await after({ "check.sh": ":" })).toBe("ran");

  settings.checks[0].paths = "scr";
  expect([await after({ "src/c.c": "" }), await after({ "src/d.c": "" })]).toEqual(["ran", "ran"]);
  expect(() => parsePolicy("checks: [{ command: make, paths: [../src] }]")).toThrow(/paths.*repository/s);
});

/** The check's command, its files, those outside `paths` that it depends on, and those that it does not. */
const STALE_LISTS = {
  "a JavaScript workspace": {
    command: "true",
    paths: ["packages/app"],
    files: {
      "package.json": '{"workspaces":["packages/*"],"files":["docs"],"scripts":{"site":"node site/build.js"}}',
      "packages/app/a.ts": `// See "site/build.js".
import { k } from "../../lib/k.js"; import "@shop/ui/button"; import "@/aliased/x";
read(join(root, "data", "rates.csv")); read(\`\${root}/locales/\${name}.json\`); read("docs/usage.md");`,
      "tsconfig.json": '{"extends":"./conf/base.json","include":["packages/*","site"]}',
      "packages/app/package.json": "{}",
      "packages/app/b.ts": 'const kind = "other";',
      "packages/ui/package.json": '{"name":"@shop/ui"}',
      "packages/other/package.json": '{"name":"@shop/other"}',
      "lib/k.ts": 'export * from "./deep";',
    },
    needed:
      "lib/k.ts lib/deep/index.ts packages/ui/b.ts aliased/x.ts data/rates.csv locales/de.json docs/usage.md .swcrc conf/base.json",
    unrelated:
      "README.md docs/guide.md lib/unused.ts packages/other/a.ts packages/ui/b.test.ts packages/other/tsconfig.json site/build.js",
  },
  Python: {
    command: "true python -m pytest -q",
    paths: ["shop"],
    files: {
      "pyproject.toml": '[project]\nreadme = "README.md"\n[tool.pytest.ini_options]\npythonpath = ["plugins"]',
      "shop/cart.py": "import os, money as m\nfrom common.tax import rate",
      "conftest.py": "from seeds import users",
    },
    needed: "libs/money.py common/tax.py common/__init__.py conftest.py seeds.py plugins/p.py tests/test_new.py",
    unrelated: "README.md scripts/release.py web/money.js web/a.test.js",
  },
  Rust: {
    command: "true cargo test",
    paths: ["src"],
    files: {
      "Cargo.toml": '[package]\nreadme = "README.md"\n[dependencies]\nmacros = { path = "macros" }',
      "src/lib.rs": '#![doc = include_str!("../GUIDE.md")]',
      "build.rs": 'fn main() { compile("proto/a.txt") }',
    },
    needed: "build.rs proto/a.txt macros/src/lib.rs GUIDE.md tests/new.rs .cargo/config.toml",
    unrelated: "README.md fuzz/src/main.rs",
  },
  "C with make": {
    command: "true make test",
    paths: ["src"],
    files: {
      Makefile:
        "include rules.mk\n# The site is built apart.\ntest: $(wildcard extra/*.c)\n\t./run\ndist:\n\ttar c README.md",
      "src/a.c": "#include <shop/k.h>",
    },
    needed: "headers/shop/k.h rules.mk extra/b.c",
    unrelated: "README.md site/k.h extra/notes.txt",
  },
  "Go and Java": {
    command: "true",
    paths: ["cmd", "app"],
    files: {
      "cmd/main.go": 'import (\n\t"fmt"\n\t"example.com/shop/internal/tax"\n)',
      "app/A.java": "import static com.shop.Money.round;",
    },
    needed: "internal/tax/b.go core/src/com/shop/Money.java core/src/com/shop/Helper.java",
    unrelated: "internal/mail/a.go core/src/com/mail/Mail.java",
  },
};

test.each(Object.entries(STALE_LISTS))("runs a check for what its paths lead to, in %s", async (_, example) => {
  const [needed, unrelated] = [example.needed.split(" "), example.unrelated.split(" ")];
  const files: Record<string, string> = {
    ...Object.fromEntries(unrelated.map((path) => [path, ""])),
    ...example.files,
  };
  const p = project(files);
  const settings = { checks: [{ command: example.command, paths: example.paths }] };
  const seen: Record<string, string> = { first: await p.check(settings) };
  for (const path of [...needed, ...unrelated]) {
    p.repo.commit({ [path]: `${files[path] ?? ""}\n` });
    seen[path] = await p.check(settings);
  }
  const all = (paths: string[], result: string) => Object.fromEntries(paths.map((path) => [path, result]));
  expect(seen).toEqual({ first: "ran", ...all(needed, "ran"), ...all(unrelated, "known") });
});

test("runs a check for the target of a link in its paths", async () => {
  const p = project({ "src/a": "", "shared/b": "" });
  symlinkSync("../shared", join(p.repo.path, "src/linked"));
  const settings = { checks: [{ command: "true", paths: "src" }] };
  const after = (files) => (p.repo.commit(files), p.check(settings));
  expect([await after({ c: "" }), await after({ "shared/b": "1" }), await after({ c: "1" })]).toEqual([
    "ran",
    "ran",
    "known",
  ]);
});

test("runs a card's own check on the merged tree, although the project's paths are the same there", async () => {
  const command = "test $(ls -d ? | wc -l) -lt 3";
  const cards = { a: writes("a", { check: command }), b: writes("b", { check: command }) };
  const f = factory(cards, {
    files: { "src/m": "", _: "" },
    policy: { attempts: 1, checks: [{ command, paths: "src" }] },
  });
  await f.lane("run", "work");
  expect((await f.lane("merge", "work")).stdout).toContain("1 of 2 merged");
});

test("runs a check with paths on the tree that lands, since it may load a file by a computed name", async () => {
  const f = factory(
    { a: writes("a", { verification: [] }), b: { does: "echo broken > de.txt", owns: "de.txt", verification: [] } },
    {
      files: { "src/check.sh": 'for name in d; do grep -q fine "$name"e.t?t; done', "de.txt": "fine" },
      policy: { attempts: 1, checks: [{ command: "sh src/check.sh", paths: "src" }] },
    },
  );
  await f.lane("run", "work");
  expect((await f.lane("merge", "work")).stdout).toContain("1 of 2 merged");
  expect(f.read("de.txt")).toBe("fine");
});

test("never skips a card's own check for the project's paths, which still spare the judge of the cards after it", async () => {
  const { ask, count } = await checkCounter();
  const command = ask("suite$(ls -d ? | tr -d '\\n')");
  const cards = { a: writes("a", { check: command }), b: writes("b", { check: command, depends_on: "a" }) };
  const f = factory(cards, { files: { "src/m": "", _: "" }, policy: { checks: [{ command, paths: "src" }] } });
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  f.addCards({ c: writes("c", { depends_on: "b" }), d: writes("d", { verification: [], depends_on: "c" }) });
  const countRuns = (): number[] => ["_a", "_ab", "_abc", "_abcd"].map((tree) => count(`suite${tree}`));
  await f.lane("run", "work");
  expect(countRuns()).toEqual([1, 1, 0, 0]);
  expect((await f.lane("merge", "work")).stdout).toContain("4 of 4 merged");
  expect(countRuns()).toEqual([1, 1, 0, 1]);
});

test("holds new checks back while a failure is run again, and then lets them all go on", async () => {
  let others: Promise<string[]> | undefined;
  let early: number | undefined;
  const { ask, count } = await checkCounter(async (name, number) => {
    if (name === "flaky" && number === 2) {
      others = Promise.all([1, 2, 3].map((n) => p.check({ checks: [`${ask("other")} # ${n}`] })));
      await sleep(1500);
      early = count("other");
    }
    return name === "flaky" && number === 1;
  });
  const p = project();
  expect(await p.check({ checks: [ask("flaky")] })).toBe("ran");
  expect([early, await others]).toEqual([0, ["ran", "ran", "ran"]]);
});

test.runIf(sandboxWorks)("lets no Lane see or add to what is remembered", async () => {
  const p = project();
  await p.check({ checks: ["true"] });
  const folder = join(p.user.laneHome, "checks/passed");
  expect(await p.check({ checks: [`! ls ${folder}/* && ! touch ${folder}/forged`] })).toBe("ran");
});
