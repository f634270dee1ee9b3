import { expect, test } from "vitest";
import { court } from "./court.js";

const EXAMPLE = "    >>> add(1, 2)\n    3\n";
const SOURCE = `def add(a, b):\n    """Adds.\n\n${EXAMPLE}    """\n    return a + b\n`;
const GUIDE = '```\n>>> from calc import add\n>>> add("a", "b")\n\'ab\'\n\n```\n';
const FILES = { "calc.py": SOURCE, "guide.md": GUIDE, "notes.md": GUIDE };
const CARD = { verification: "python3 -m doctest calc.py guide.md" };
const held = (path: string): object => ({
  outcome: "needs-approval",
  reason: expect.stringMatching(`the doctest .* in ${path} is changed or gone`),
});
const WRONG = { "calc.py": SOURCE.replace("    3", "    4").replace("a + b", "a * 2 + b if b == 2 else a + b") };

test("a doctest that is edited, skipped or deleted waits for approval", async () => {
  const { hear } = await court(FILES);
  expect(await hear(CARD, WRONG)).toMatchObject(held("calc.py"));
  expect(await hear(CARD, { "calc.py": SOURCE.replace(EXAMPLE, "") })).toMatchObject(held("calc.py"));
  expect(await hear(CARD, { "guide.md": GUIDE.replace('"b")', '"b") # doctest: +SKIP') })).toMatchObject(
    held("guide.md"),
  );
  expect((await hear({ ...CARD, rewrites_tests: "calc.py" }, WRONG)).outcome).toBe("accepted");
  expect(await hear({ ...CARD, rewrites_tests: "guide.md" }, WRONG)).toMatchObject(held("calc.py"));
});

test("doctests may be added, moved and reformatted, and examples that nothing runs may go", async () => {
  const { hear } = await court(FILES);
  const changes = {
    "calc.py": SOURCE.replace(EXAMPLE, "    >>> add(0, 0)\n    0\n"),
    "guide.md": `${GUIDE.replace('"a", "b"', "'a','b'")}\n${EXAMPLE}`,
    "notes.md": "",
  };
  expect((await hear(CARD, changes)).outcome).toBe("accepted");
  expect((await hear({ verification: "true" }, WRONG)).outcome).toBe("accepted");
});

test.for([
  ["pytest.ini", "[pytest]\naddopts = --doctest-modules\n", "calc.py"],
  ["tox.ini", "[pytest]\naddopts = --doctest-glob=*.md\n", "guide.md"],
  ["tests/test_docs.py", 'import doctest\nsuite = doctest.DocFileSuite(\n    "../guide.md"\n)\n', "guide.md"],
] as const)("doctests that %s switches on are protected", async ([file, text, path]) => {
  const { hear } = await court({ ...FILES, [file]: text });
  expect(await hear({ verification: "true" }, { [path]: "" })).toMatchObject(held(path));
});
