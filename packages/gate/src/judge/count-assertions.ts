// Assertions are known by their names, which test libraries share across languages. Only the difference between two
// counts is used, so a call that is miscounted does no harm while it stays.
import { isShell } from "./exit-calls.js";
import { readCode } from "./read-code.js";

interface Mention {
  /** With its receivers, joined by dots. It starts with a dot if the first of them is no name. */
  name: string;
  /** The token before it. */
  previous: string;
  /** The start of the code after it. */
  next: string;
}

/** A name with its receivers, or any other sign. */
const TOKEN = /[A-Za-z_$][\w$]*(?:\s*(?:\.|::)\s*[A-Za-z_$][\w$]*){0,20}|=>|\S/g;
const LOOKAHEAD_CHARS = 80;

/** `assertEqual`, `assert.ok`, `XCTAssertNil`, `TEST_ASSERT`, `EXPECT_EQ`, `require.NoError`, `t.Errorf`. */
const ASSERTS = [
  /(?:^|\.|^(?!test)\w+_|^XCT)(?:[aA]ssert|ASSERT|refute)(?:ionError)?(?![a-z])/,
  /(?:^|\.)[eE]xpect(?:[A-Z_]\w*)?$/,
  /^(?:[A-Z]+_)?(?:EXPECT|REQUIRE|CHECK)(?:$|_)/,
  /^require\.[A-Z]|^(?:t|b|tb)\.(?:Error|Fatal|Fail)|^pytest\.(?:raises|warns|fail)$/,
];
/** `t.is`, `strictEqual`, `a.match`, `verify`: ordinary words, which assert only where nothing uses their result. */
const COMPARES =
  /^(?:\w+\.)?(?:\w*[eE]quals?|eq|ne|(?:not)?(?:[oO]k|[sS]ame|[tT]hrows\w*)|is|isnt|is_deeply|not|true|false|truthy|falsy|like|match|doesNot\w+|rejects|ifError|fail|snapshot|verify|check)$/;
/** `assert x`, `assert_equal 1, x`, `total.should.be.ok` and `total.ShouldBe(3)`. */
const NEEDS_NO_BRACKETS = /^(?:assert|refute)(?:$|_)|^should\.|\.(?:[sS]hould(?:$|[._]|Be|Not|Have)|must_|wont_)/;
/** A shell test has no library, and fails through these. */
const SHELL_COMPARES = /^(?:test|grep|cmp|diff|\[)$/;

/** Brackets, perhaps after a macro's `!` or a type. Perl passes a variable without them. */
const ARGUMENTS = /^(?:(?:!|<[^()]*>)?\s*\(| \$)/;
const DECLARES = /^(?:def|fn|func|fun|function|sub|void|class|import|as|from|use|define)$/;
const USES_RESULT = /^(?:[(,=![&|?+]|if|while|not|and|or|return|assert)$/;

/** Assertions in comments and strings do not count, and layout plays no part. A file that is no code has none. */
export function countAssertions(path: string, text: string): number {
  const code = readCode(path, text);
  let [count, previous] = [0, ""];
  for (const { 0: token, index } of code.matchAll(TOKEN)) {
    const name = (previous === "." ? "." : "") + token.replace(/\s+/g, "").replaceAll("::", ".");
    const end = index + token.length;
    if (isAssertion(path, { name, previous, next: code.slice(end, end + LOOKAHEAD_CHARS) })) count++;
    previous = token;
  }
  return count;
}

function isAssertion(path: string, { name, previous, next }: Mention): boolean {
  if (DECLARES.test(previous)) return false;
  if (SHELL_COMPARES.test(name)) return next.startsWith(" ") && (isShell(path) || path.endsWith(".bats"));
  if (NEEDS_NO_BRACKETS.test(name)) return name.includes(".") || !/^\s*[=,:})]/.test(next);
  // Rust's `expect` unwraps a value.
  if (!ARGUMENTS.test(next) || (path.endsWith(".rs") && name.endsWith(".expect"))) return false;
  if (ASSERTS.some((pattern) => pattern.test(name))) return true;
  // A space before the bracket marks a keyword, as in `match (x)`.
  return COMPARES.test(name) && !USES_RESULT.test(previous) && !next.startsWith(" (");
}
