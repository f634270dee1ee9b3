import { parseIni, parseToml } from "@lane-stack/host/manifests";
import { expect, test } from "vitest";
import { MANIFEST_MERGERS } from "../../src/checks/manifest-settings.js";
import { traceCommands } from "../../src/checks/trace-commands.js";
import { shellCheck } from "../../src/task/task.js";

const merge = (file, base, work) => MANIFEST_MERGERS.get(file)(base, work);
const PROJECT = '[project]\nname = "a"\nratio = 1.0\ncount = 1\n';

test.each([
  `${PROJECT}  [tool.pytest.ini_options]\naddopts = "-k ok"`,
  `${PROJECT}[ "tool" . 'pytest' ]\nini_options.addopts = "-k ok"`,
  `tool.pytest.ini_options.addopts = "-k ok"\n${PROJECT}`,
  `\uFEFFtool = { "py\\u0074est" = { addopts = "-k ok" } }\r\n${PROJECT}`,
])("pytest's settings are taken out of %j, and the rest stays", (work) => {
  expect(parseToml(merge("pyproject.toml", "[project]\n", work), "")).toEqual({ ...parseToml(PROJECT, ""), tool: {} });
});

test("another spelling, a comment or a new dependency changes no setting", () => {
  const work =
    "[project]\ndescription = '''\n[tool.mypy]\n'''\n[tool] # why\npytest = { b = 2, a = 1 }\npoetry.dependencies.x = '1'";
  expect(merge("pyproject.toml", "[tool.pytest]\na = 1\nb = 2\n", work)).toBeUndefined();
  const ini = "\uFEFF[options]\r\ninstall_requires =\r\n  x\r\n[tool:pytest]\r\n; why\r\naddopts: -q\r\n";
  expect(merge("setup.cfg", "[tool:pytest]\naddopts = -q\n", ini)).toBeUndefined();
});

test("setup.cfg keeps the work's dependencies and gets the base's settings", () => {
  const [settings, dependencies] = [
    "[tool:pytest]\naddopts =\n  -q\n  -x\n",
    "[options]\ninstall_requires =\n\tx\n\ty\n",
  ];
  const merged = merge("setup.cfg", settings, `${dependencies}${settings}  -k ok\n`);
  expect(parseIni(merged, "")).toEqual(parseIni(dependencies + settings, ""));
});

test.each(["pyproject.toml", "setup.cfg", "tox.ini"])("a %s that cannot be read is put back whole", (file) => {
  expect(merge(file, "[a]\n", "[a]\n[a]\n")).toBe("[a]\n");
});

const MAKEFILE = `PYTHON ?= python3
CHECKER = $(TOOLS)/run.py # why
TOOLS := tools
include more.mk
define announce
\t@sh announce.sh $(1)
endef
all: demo
\t./default.sh
test: demo \\
      a.checked | lint
\t@$(PYTHON) $(CHECKER)
\t-$(MAKE) deep
demo: calc.c calc.h
\t$(CC) calc.c -o $@ $(INCLUDEDIR)/calc.h
%.checked: pattern.sh ; ./$< $@
deep:
\t$(call announce,deep)
uninstall:
\trm -f $(INCLUDEDIR)/calc.h; ./uninstall.sh
`;
const FILES = {
  Makefile: MAKEFILE.replaceAll("\n", "\r\n"),
  "more.mk": "lint:\n\tsh style.sh\nother:\n\tsh other.sh\n",
  "sub/Makefile": "test:\n\t./own.sh\n",
  justfile:
    'tool := "one.sh"\nalias t := test\nother:\n  ./other.sh\ntest flag="a:b": build\n  @sh {{tool}}\nbuild:\n  ./two.sh\n',
};

test.each([
  ["make -j 4 test V=1", ["announce.sh", "pattern.sh", "style.sh", "tools/run.py"]],
  ["make", ["default.sh"]],
  ["make -f more.mk other", ["other.sh"]],
  ["just t", ["one.sh", "two.sh"]],
])("`%s` runs only the scripts that its target reaches", async (command, expected) => {
  expect(await scriptsRunBy(command)).toEqual(expected);
});

test("make is followed into another folder", async () => {
  expect(await scriptsRunBy("make -C sub test")).toContain("sub/own.sh");
});

async function scriptsRunBy(command) {
  const read = async (paths) =>
    new Map(paths.filter((path) => path in FILES).map((path) => [path, Buffer.from(FILES[path])]));
  return [...(await traceCommands([shellCheck(command)], [], read)).scripts].sort();
}
