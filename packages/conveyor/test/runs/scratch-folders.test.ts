import { mkdirSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { factory } from "./factory.js";

test.for([
  ["attributes", "*check-attr*"],
  ["index", "*--index-info*"],
])("a run leaves no temporary folder, and one for %s that a kill left goes once it is old", async ([purpose, call]) => {
  const f = factory(
    {
      a: {
        does: "echo '# more' >> test/a.test.sh; echo a > a.txt",
        owns: ["a.txt", "test/**"],
        check: "sh test/a.test.sh",
      },
    },
    { files: { ".gitattributes": "*.bin filter=lfs\n", "test/a.test.sh": "true\n" } },
  );
  const tmp = (f.user.env.TMPDIR = join(f.root, "own-tmp"));
  mkdirSync(join(tmp, "lane-of-the-user"), { recursive: true });
  f.interceptGit(call, "kill -9 $PPID");
  expect((await f.lane("run", "work", "--merge")).signal).toBe("SIGKILL");
  const left = readdirSync(tmp);
  expect(left).toContainEqual(expect.stringContaining(purpose));

  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  await f.lane("clean");
  expect(readdirSync(tmp)).toEqual(left);
  for (const name of left) utimesSync(join(tmp, name), 0, 0);
  await f.lane("clean");
  expect(readdirSync(tmp)).toEqual(["lane-of-the-user"]);
});
