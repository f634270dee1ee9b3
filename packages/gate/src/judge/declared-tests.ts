// The tests that a file declares, told by the forms that test libraries share. A test ends where its indentation does.
import { blankCode } from "./read-code.js";

export interface DeclaredTest {
  path: string;
  /** Its title, or the name of its function. */
  name: string;
  /** What follows its name, without comments. */
  body: string;
  /** It, or a group that holds it, is marked to be left out, at least on some machines. */
  isSkipped: boolean;
  /** A function that is no test, and that nothing in its file calls. A test becomes one if it loses its mark. */
  isUnused?: true;
}

interface Line {
  start: number;
  indent: number;
  code: string;
}

/** `it("adds"`, `test.each(rows)("adds"`, `t.Run("adds"`, `it "adds" do`, `@test "adds"`. */
const TITLED =
  /^(?:await )?(?:(?:[xf]?(?:it|test|specify)|Deno\.test|t\.test|TEST_CASE)(?:\.\w+)*\s*\(|t\.Run\("|(?:[xf]?it|@?test|specify) "|(?:it|test)(?:\.\w+)*\.each")/;
const TITLE = /(?<=\(\s{0,80}|^@?\w+ )"[^"]*"/;
/** `def test_adds`, `func TestAdds`, `void testAdds`, `TEST(Sum, Adds)`. */
const NAMED =
  /^(?:(?:async|public|static) )*(?:def|func(?: \([^)]*\))?|function|void) +([tT]est(?!Main\b)\w*)|^(?:TYPED_)?TEST(?:_[FP])?\((\w+, *\w+)/;
/** A function of any name is a test below one of these. */
const MARKS_TEST = /^(?:#\[(?:\w+::)?(?:rs)?test\b|@(?:Parameterized|Repeated)?Test\b|\[(?:Fact|Theory|Test\w*)\b)/m;
const FUNCTION_NAME = /\b(?:def|fn|void|func?|Task|function) +(\w+)/;
/** Unity runs the functions that are listed so. */
const LISTED = /\bRUN_TEST\((\w+)/g;

const DECORATOR = /^(?:@(?!test ")|#\[|\[[A-Z])/;
const CONTINUES = /^(?:[)\]}{]|end\b)/;

/** On a test's or a group's first line, or among its decorators. */
const SKIP_MARKS = [
  /^x(?:it|test|specify|describe|context)\b|^[\w.]+\.(?:skip|skipIf|runIf|todo|fixme|failing|fails)\b/m,
  /^[^>]*?[{,]\s*(?:skip|todo|ignore)\s*:(?!\s*false)|^\w+\(.*\bDISABLED_/,
  /^@[\w.]*\b(?:skip\w*|xfail|expectedFailure|Disabled\w*|Ignore)\b|^#\[(?:cfg_attr\(.*)?ignore\b|^\[(?:Ignore|.*Skip *=)/m,
];
const SKIP_CALL =
  /\b(?:t|this|self|ctx|context|pytest|test)\.(?:Skip(?:f|Now)?|skip|skipTest|xfail|todo)\(|^(?:skip|pending)(?:$| +"| if| unless|\()|\b(?:GTEST_SKIP|TEST_IGNORE\w*|markTestSkipped|SkipTest)\b/m;
const SKIPS_FILE = /^pytestmark\b.*\b(?:skip|xfail)|^pytest\.skip\(/m;
const ONLY = /^f(?:it|describe)\(|^(?:it|test|describe|suite|context)(?:\.\w+)*\.only\b/m;

export function listDeclaredTests(path: string, text: string): DeclaredTest[] {
  const { code, withStrings } = blankCode(path, text);
  const lines = [...code.matchAll(/^([ \t]*)(\S.*)/gm)].map(
    ({ 1: space = "", 2: rest = "", index }): Line => ({ start: index, indent: space.length, code: rest.trimEnd() }),
  );
  const hasOnly = lines.some((line) => ONLY.test(line.code));
  const isFileSkipped = SKIPS_FILE.test(code);
  const listed = new Set([...code.matchAll(LISTED)].map(([, name]) => name));
  const repeated = listRepeatedNames(code);
  const tests: DeclaredTest[] = [];
  /** The lines that hold the current one, outermost first. */
  const open: Array<{ indent: number; marks: string; test?: DeclaredTest }> = [];
  let decorators: Line[] = [];

  for (const [index, line] of lines.entries()) {
    const isInDecorator = line.indent > (decorators[0]?.indent ?? Infinity);
    if (isInDecorator || CONTINUES.test(line.code)) continue;
    if (DECORATOR.test(line.code) && !FUNCTION_NAME.test(line.code)) {
      decorators.push(line);
      continue;
    }
    while ((open.at(-1)?.indent ?? -1) >= line.indent) open.pop();
    const marks = [line, ...decorators].map((each) => each.code).join("\n");
    decorators = [];
    const place: (typeof open)[number] = { indent: line.indent, marks };
    open.push(place);

    const from = line.start + line.indent;
    const declared = FUNCTION_NAME.exec(line.code);
    const named =
      NAMED.exec(line.code) ?? (MARKS_TEST.test(marks) || listed.has(declared?.[1] ?? "") ? declared : undefined);
    if (named || TITLED.test(line.code)) {
      const end = findEnd(lines, index) ?? code.length;
      const found = named ?? TITLE.exec(code.slice(from, end));
      const afterName = from + (found ? found.index + found[0].length : 0);
      const title = withStrings.slice(from + (found?.index ?? 0) + 1, afterName - 1);
      const isLeftOut = hasOnly && !open.some((each) => ONLY.test(each.marks));
      const isMarked = open.some((each) => SKIP_MARKS.some((mark) => mark.test(each.marks)));
      const name = named?.[1] ?? named?.[2] ?? title;
      const isSkipped = isFileSkipped || isLeftOut || isMarked;
      if (found) tests.push((place.test = { path, name, body: withStrings.slice(afterName, end), isSkipped }));
    } else if (declared?.[1] && !repeated.has(declared[1])) {
      const body = withStrings.slice(from + declared.index + declared[0].length, findEnd(lines, index));
      tests.push({ path, name: declared[1], body, isSkipped: true, isUnused: true });
    }
    const holder = open.findLast(({ test }) => test)?.test;
    if (holder && SKIP_CALL.test(line.code)) holder.isSkipped = true;
  }
  return tests;
}

function listRepeatedNames(code: string): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const [name] of code.matchAll(/\w+/g)) (seen.has(name) ? repeated : seen).add(name);
  return repeated;
}

/** Where the first line starts that no longer belongs to the one at `index`. */
function findEnd(lines: readonly Line[], index: number): number | undefined {
  const indent = lines[index]?.indent ?? 0;
  for (let at = index + 1, line = lines[at]; line; line = lines[++at]) {
    if (line.indent < indent || (line.indent === indent && !CONTINUES.test(line.code))) return line.start;
  }
  return undefined;
}
