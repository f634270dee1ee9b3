import { applyFilters, openRepository } from "@lane-stack/host";
import { expect, test } from "vitest";
import { factory } from "./factory.js";

const CRYPT = "filter=git-crypt diff=git-crypt";
const card = (does, more) => ({ does, owns: "**", check: "true", ...more });

function withGitCrypt(cards) {
  const f = factory(cards, { policy: { attempts: 1 } });
  f.repo.git("crypt", "init");
  f.repo.commit({ ".gitattributes": `secrets/** ${CRYPT}\n`, "secrets/old.env": "OLD=1\n" });
  return {
    ...f,
    plainText: () =>
      f.repo
        .git("log", "--branches", "-p", "--text", "--no-textconv", "--format=", "--", ":!.agents")
        .match(/PLAIN|OLD=/g),
  };
}

test("git-crypt encrypts what a card writes, also under a rule that it adds, and a moved file stays readable", async () => {
  const does = `mkdir conf; echo PLAIN | tee conf/é.env > secrets/new.env; echo 'conf/** ${CRYPT}' >> .gitattributes; mv secrets/old.env secrets/moved.env`;
  const f = withGitCrypt({ a: card(does, { check: "grep PLAIN conf/é.env && ! grep OLD secrets/moved.env" }) });
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  expect(["conf/é.env", "secrets/new.env", "secrets/moved.env"].map(f.read)).toEqual(["PLAIN\n", "PLAIN\n", "OLD=1\n"]);
  expect([f.plainText(), f.repo.git("status", "--short", "-uno")]).toEqual([null, ""]);
});

test("editing an encrypted file is refused, and taking its rule away waits for the user", async () => {
  const f = withGitCrypt({
    a: card("echo PLAIN >> secrets/old.env"),
    b: card("echo '* -filter' > secrets/.gitattributes; echo PLAIN > secrets/b.env"),
  });
  const { stdout } = await f.lane("run", "work", "--merge");
  expect(stdout).toMatch(/blocked: .*old\.env is stored encrypted/);
  expect(stdout).toMatch(/needs approval: .*takes away a git filter/);
  expect([f.plainText(), f.read("secrets/old.env")]).toEqual([null, "OLD=1\n"]);
});

test("a rule that reached main after a card was judged holds for it too", async () => {
  const f = withGitCrypt({ a: card("echo PLAIN > late.key") });
  await f.lane("run", "work");
  f.repo.commit({ ".gitattributes": `secrets/** ${CRYPT}\n*.key ${CRYPT}\n` });
  expect((await f.lane("merge", "work")).exitCode).toBe(0);
  expect([f.plainText(), f.read("late.key")]).toEqual([null, "PLAIN\n"]);
});

test("a Lane and its checks see what LFS holds, and what it writes goes there", async () => {
  const f = factory({
    a: card("cat a.bin a.bin > b.bin; echo more >> c.bin", { check: "test $(cat *.bin | grep -c big) = 4" }),
  });
  f.repo.git("lfs", "install", "--local", "--skip-repo");
  f.repo.commit({ ".gitattributes": "*.bin filter=lfs -text\n", "a.bin": "big\n", "c.bin": "big\n" });
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  expect(f.repo.git("show", "--format=", "--name-only", "main")).toBe("b.bin\nc.bin");
  expect(f.repo.git("show", "main:b.bin")).toMatch(/^version https/);
  expect([f.read("c.bin"), f.repo.git("status", "--short", "-uno")]).toEqual(["big\nmore\n", ""]);
});

test("a secret from a copied file is sent back with the work kept, and ordinary values hold nothing up", async () => {
  const f = factory(
    {
      a: card("grep -o 'h7.*2x' .env > url.txt", { owns: "url.txt" }),
      b: card("cp creds.json c.json", { owns: "c.json" }),
      c: card("grep -v h7 .env > .env.example", { owns: ".env.example" }),
      d: card("echo d > d", { owns: "d", check: "grep -o 'h7.*2x' .env; echo printed; false" }),
      e: card("echo BLOCKED: is $(grep -o 'h7.*2x' .env) out of date", { owns: "e" }),
    },
    {
      files: { ".gitignore": ".env\ncreds.json\n", "README.md": "known-9q8w7e" },
      policy: { attempts: 1, copy: [".env", "creds.json"] },
    },
  );
  f.repo.write({
    ".env":
      "HOST=localhost\nDB_PASSWORD=postgres\nJWT_SECRET='test-secret'\nTOKEN=known-9q8w7e\nURL=pg://me:h7Kq-w92x@db/a\n",
    "creds.json": '{"app":{"clientSecret":"made-up-4k9z"}}',
  });
  const { stdout } = await f.lane("run", "work", "--merge");
  expect(stdout).toMatch(/url\.txt holds the value of a password in \.env/);
  expect(stdout).toMatch(/its writer says: is \S+ out of date/);
  expect(stdout).not.toContain("h7Kq");
  expect(stdout).toMatch(/c\.json holds the value of clientSecret in creds\.json/);
  expect(f.repo.git("log", "--branches", "-p", "--format=", "--", ":!.agents")).not.toMatch(/h7Kq|4k9z/);
  const log = (await f.lane("logs", "work", "d")).stdout;
  expect(log).toMatch(/^\s*printed$/m);
  expect(log).not.toContain("h7Kq");
  expect(f.read(".env.example")).toContain("postgres");
  expect(f.repo.git("show", "refs/lanes/runs/work/a/01:url.txt")).toBe("h7Kq-w92x");
});

test("a commit that the user encrypted passes the judge, and a ciphertext that was moved and edited does not", async () => {
  const f = withGitCrypt({ a: card("mv secrets/old.env secrets/b.env; echo PLAIN >> secrets/b.env") });
  expect((await f.lane("run", "work")).stdout).toMatch(/blocked: .*b\.env is stored encrypted/);
  const commit = f.repo.commit({ "secrets/old.env": "OLD=2\n" });
  const repository = await openRepository(f.repo.path);
  expect(await applyFilters(repository, `${commit}~`, commit)).toMatchObject({ converted: [], unfiltered: [] });
});
