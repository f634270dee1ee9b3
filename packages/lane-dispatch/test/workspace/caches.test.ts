import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@lane-stack/test-fixtures";
import { needs } from "@lane-stack/test-fixtures/vitest";
import { cleanJobs, openRepository } from "@lane-stack/lane-dispatch";
import { expect, test } from "vitest";
import { factory } from "../factory.js";

/** The options that each kind of bubblewrap refuses. */
const KINDS = {
  "as installed": "--never",
  "too old for overlays": "*--overlay-src*",
  "on a kernel without them": "*--overlay-src*|*--cap-add*",
};
const CACHES = [".m2/repository", ".cache/node/corepack", ".cache/ms-playwright", ".cache/pip"];

function withBubblewrap(context, kind: string) {
  if (process.platform !== "linux") context.skip();
  const bwrap = needs(context, "sandbox");
  const user = factory();
  writeFiles(user.root, { "old/bwrap": `#!/bin/sh\ncase "$*" in ${KINDS[kind]}) exit 1;; esac\nexec ${bwrap} "$@"` });
  user.env.PATH = `${join(user.root, "old")}:${user.env.PATH}`;
  return user;
}

test.for(Object.keys(KINDS))(
  "with bubblewrap %s, caches work and a writer cannot change a check's",
  async (kind, context) => {
    const { home, workspace: take } = withBubblewrap(context, kind);
    const hasOverlays = !kind.includes("kernel");
    writeFiles(home, Object.fromEntries(CACHES.map((cache) => [`${cache}/users`, `${cache} of the user\n`])));
    const workspace = await take();
    const each = (command: string) => `cd; for cache in ${CACHES.join(" ")}; do (${command}) 2>/dev/null || true; done`;
    const look = async () => (await workspace.exec(each("cat $cache/*"))).output.trim().split("\n");
    const tamper = () => workspace.exec(each("for name in users new setup; do echo tampered > $cache/$name; done"));
    const users = (hasOverlays ? CACHES : CACHES.slice(1, 3)).map((cache) => `${cache} of the user`);
    await tamper();
    expect(await look()).toEqual(users);

    await workspace.prepare({ setup: each("mkdir -p $cache; echo $cache > $cache/setup") });
    await tamper();
    const seen = await look();
    expect(seen).toEqual(expect.arrayContaining(hasOverlays ? [...CACHES, ...users] : CACHES.slice(0, 3)));
    expect(seen).not.toContain("tampered");
    expect((await workspace.exec("cd; touch .m2/repository/x .cache/node/corepack/x; id -u")).output).toBe(
      `${process.getuid?.()}\n`,
    );
    for (const cache of CACHES) expect(readFileSync(join(home, cache, "users"), "utf8")).toContain("of the user");
  },
);

test("with an old bubblewrap, a process still has time to end, and a cache that the user moved is found", async (context) => {
  const { root, env, workspace: take } = withBubblewrap(context, "too old for overlays");
  writeFiles(root, { "elsewhere/pkg/mod/module": "moved\n" });
  env.GOPATH = join(root, "elsewhere");
  const workspace = await take();
  const stop = new AbortController();
  const script = `trap 'sleep 0.2; echo saved; exit' TERM; cat "\${GOPATH:-$HOME/go}/pkg/mod/module"; touch ready; sleep 600 || true`;
  const ended = workspace.exec(script, { signal: stop.signal });
  await expect.poll(() => readFileSync(join(workspace.path, "ready"), "utf8"), { timeout: 60_000 }).toBe("");
  stop.abort();
  expect((await ended).output).toMatch(/^moved\n[^]*saved\n$/);
});

test("where AppArmor stops bubblewrap, the refusal gives the profile that allows it", async (context) => {
  if (process.platform !== "linux") context.skip();
  const { root, env, lane } = factory({ config: { sandbox: "on" } });
  writeFiles(root, {
    "bin/bwrap": "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1",
    "ubuntu.cjs": `const fs = require("node:fs"), read = fs.readFileSync;
      fs.readFileSync = (path, ...rest) => String(path).endsWith("/apparmor_restrict_unprivileged_userns") ? "1\\n" : read(path, ...rest);
      require("node:module").syncBuiltinESMExports();`,
  });
  env.NODE_OPTIONS = `--require ${join(root, "ubuntu.cjs")}`;
  const { stderr } = await lane("dispatch", "Work");
  expect(stderr).toContain(
    `profile bwrap "${root}/bin/bwrap" flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap`,
  );
  expect(stderr).toContain("sudo apparmor_parser --replace /etc/apparmor.d/bwrap");
  expect(stderr).not.toContain("sandbox: off");
});

test.for(["go/pkg/mod", ".cargo/registry", ".m2/repository"])(
  "downloads in %s go once they are too large, and setup then fetches them again",
  async (cache, context) => {
    needs(context, "sandbox");
    const user = factory();
    const setup = `mkdir -p ~/${cache}/lib && head -c 900000 /dev/urandom > ~/${cache}/lib/jar && chmod a-w ~/${cache}/lib`;
    const runsSetup = async () => {
      const workspace = await user.workspace();
      const { ranSetup } = await workspace.prepare({ setup });
      expect((await workspace.exec(`test -s ~/${cache}/lib/jar`)).ok).toBe(true);
      await workspace.release();
      return ranSetup;
    };
    const clean = async (mostCacheBytes) =>
      cleanJobs(await openRepository(user.repo.path), { env: user.env, workspaces: false, mostCacheBytes });
    await runsSetup();
    expect([(await clean(2e6)).freedBytes, await runsSetup()]).toEqual([0, false]);
    expect((await clean(5e5)).freedBytes).toBeGreaterThan(9e5);
    expect(await runsSetup()).toBe(true);
  },
);

test("cgo's flags change with a tree's C files, and with nothing else", async () => {
  const user = factory();
  const workspace = await user.workspace();
  const flagsAfter = async (files) => {
    await workspace.checkout(user.repo.commit(files));
    await workspace.prepare({ forChecks: true });
    return (await workspace.exec('printf %s "$CGO_CPPFLAGS"')).output;
  };
  expect(await flagsAfter({ "include/v.h": "#define V 1\n" })).toBe("");
  const first = await flagsAfter({ "server/go.mod": "module m\n" });
  expect(first).toMatch(/^-D\w+$/);
  expect(await flagsAfter({ "server/main.go": "package main\n" })).toBe(first);
  expect(await flagsAfter({ "include/v.h": "#define V 2\n" })).not.toBe(first);
});
