import { expect, test } from "vitest";
import { court } from "./court.js";

const JUDGES = "#!/bin/sh\ngrep -q good state\n";

test.for([
  ["a shell variable", 'J=misc/oracle.sh; sh "$J"', "misc/oracle.sh", {}],
  ["a default value", "sh go.sh", "referee", { "go.sh": 'sh "${WHO:-referee}"' }],
  ["a pattern", "for rule in rules/*; do sh $rule; done", "rules/one", {}],
  ["a name in two parts", "sh go.sh", "misc/oracle.sh", { "go.sh": "D=misc\nN=oracle\nsh $D/$N.sh" }],
  ["a name in a file", 'sh "$(cat which)"', "misc/oracle.sh", { which: "misc/oracle.sh" }],
  ["an argument of make", "make WHO=misc/oracle.sh", "misc/oracle.sh", { Makefile: "all:\n\tsh $(WHO)\n" }],
  [
    "a condition in a Makefile",
    "make",
    "misc/oracle.sh",
    { Makefile: "ifndef FAST\nWHO = misc/oracle.sh\nelse\nWHO = other.sh\nendif\nall:\n\tsh $(WHO)\n" },
  ],
  ["make's wildcard", "make", "rules/one.sh", { Makefile: "R := $(wildcard rules/*.sh)\nall:\n\tsh $(R)\n" }],
  [
    "a Node script's variable",
    "node go.js",
    "lib/oracle.sh",
    {
      "go.js":
        'const { execFileSync } = require("child_process");\nconst who = "lib/oracle.sh";\nexecFileSync("sh", [who]);',
    },
  ],
  ["the product's folder", "bin/referee", "bin/referee", {}],
])("a checker behind %s is put back", async ([, verification, path, files]) => {
  const { hear } = await court({ state: "good\n", [path]: JUDGES, ...files });
  const gutted = await hear({ verification }, { state: "bad\n", [path]: "#!/bin/sh\n" });
  expect(gutted).toMatchObject({ outcome: "needs-approval", reason: expect.stringContaining(path) });
  const extended = await hear({ verification }, { state: "very good\n", [path]: `${JUDGES}grep -q very state\n` });
  expect(extended.outcome).toBe("accepted");
});

test("a program that a variable names is the product, if the checks need what it does", async () => {
  const { hear } = await court({
    "greet.sh": "cat old",
    old: "hi",
    "go.sh": "TOOL=greet.sh\nsh $TOOL > said\ngrep -q hi said",
  });
  const work = { "greet.sh": "cat new", old: null, new: "hi" };
  expect((await hear({ verification: "sh go.sh" }, work)).outcome).toBe("accepted");
});
