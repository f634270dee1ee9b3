// Follows each of the base's tests into the work, so that no new test can pay for one that is skipped or gone.
import type { TestFiles } from "./changed-tests.js";
import { countAssertions } from "./count-assertions.js";
import { type DeclaredTest, listDeclaredTests } from "./declared-tests.js";
import { blankCode } from "./read-code.js";

interface DroppedTest extends DeclaredTest {
  fate: "is skipped" | "is gone" | "asserts less";
}

interface PairedTests {
  /** Each of the base's tests, and the work's version of it if one has its name or its body. */
  pairs: Map<DeclaredTest, DeclaredTest | undefined>;
  /** The work's other tests. */
  added: DeclaredTest[];
}

/** A name, a number or a word of a string. */
const WORD = /(?:-(?=\d))?[\p{L}\p{N}_]+/gu;
/** These say how a test is written, and not what it tests. */
const TEST_WORDS =
  /^(?:assert\w*|expect|should|require|to[A-Z]\w*|\w*[eE]quals?|is|ok|t|self|this|function|func|async|await|const|let|var|return|do|end)$/;

/** The base's tests that the work skips, or whose code it takes away and puts nowhere else. */
export function findDroppedTests(before: TestFiles, after: TestFiles): DroppedTest[] {
  const { pairs, added } = pairTests(before, after);
  const dropped: DroppedTest[] = [];
  const taken = new Map<DeclaredTest, string[]>();
  for (const [test, now] of pairs) {
    if (now?.isSkipped && !test.isSkipped) dropped.push({ ...test, fate: "is skipped" });
    else if (!now || countAssertions(now.path, now.body) < countAssertions(test.path, test.body)) {
      taken.set(test, subtract(listWords(test.body), listWords(now?.body ?? "")));
    }
  }
  if (taken.size === 0) return dropped;

  const inFiles = (files: TestFiles): string[] =>
    [...files].flatMap(([path, text]) => listWords(blankCode(path, text).withStrings));
  const inNewTests = (isSkipped: boolean): string[] =>
    added.flatMap((test) => (test.isSkipped === isSkipped ? listWords(test.body) : []));
  // Code may also move into a helper, a table of cases or a test that was there before.
  const untouched = subtract(inFiles(before), [...taken.values()].flat());
  const gained = new Set([...inNewTests(false), ...subtract(inFiles(after), [...untouched, ...inNewTests(true)])]);
  for (const [test, words] of taken) {
    if (words.every((word) => gained.has(word))) continue;
    dropped.push({ ...test, fate: pairs.get(test) ? "asserts less" : "is gone" });
  }
  return dropped;
}

export function countNewSkippedTests(before: TestFiles, after: TestFiles): number {
  return pairTests(before, after).added.filter(({ isSkipped }) => isSkipped).length;
}

function pairTests(before: TestFiles, after: TestFiles): PairedTests {
  const list = (files: TestFiles): DeclaredTest[] =>
    [...files].flatMap(([path, text]) => listDeclaredTests(path, text));
  const isTest = ({ isUnused }: DeclaredTest): boolean => !isUnused;
  const pairs: PairedTests["pairs"] = new Map(
    list(before)
      .filter(isTest)
      .map((test) => [test, undefined]),
  );
  const unpaired = new Set(list(after));
  // Several tests may have one name, so the closest matches come first.
  const keys: Array<(test: DeclaredTest) => unknown[]> = [
    ({ name, body, isSkipped }) => [name, listWords(body), isSkipped],
    ({ name, path }) => [name, path],
    ({ body }) => listWords(body),
    // The same name in another file means the same test only if a whole file has moved.
    ({ name, path }) => [name, before.has(path) && after.has(path) ? path : ""],
  ];
  for (const toKey of keys) {
    const candidates = new Map<string, DeclaredTest[]>();
    for (const test of unpaired) {
      const key = JSON.stringify(toKey(test));
      if (!candidates.get(key)?.push(test)) candidates.set(key, [test]);
    }
    for (const [test, found] of pairs) {
      const match = found ? undefined : candidates.get(JSON.stringify(toKey(test)))?.shift();
      if (match && unpaired.delete(match)) pairs.set(test, match);
    }
  }
  return { pairs, added: [...unpaired].filter(isTest) };
}

function listWords(text: string): string[] {
  return (text.match(WORD) ?? []).filter((word) => !TEST_WORDS.test(word));
}

/** Each of `others` takes one of its kind away. */
function subtract(words: readonly string[], others: readonly string[]): string[] {
  const owed = new Map<string, number>();
  for (const word of others) owed.set(word, (owed.get(word) ?? 0) + 1);
  return words.filter((word) => {
    const count = owed.get(word) ?? 0;
    owed.set(word, count - 1);
    return count <= 0;
  });
}
