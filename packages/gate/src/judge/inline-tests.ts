/** A Rust test module, as rustfmt lays it out: it ends at the first brace in the first column. */
const TEST_MODULE = /^#\[cfg\(test\)\]\s*(?:#\[.*\]\s*)*(?:pub )?mod \w+ \{\r?\n[^]*?^\}/gm;

export function listInlineTests(source: string): string[] {
  return source.match(TEST_MODULE) ?? [];
}

/** The work's Rust source with the base's test modules, or undefined if it has them already. */
export function restoreInlineTests(base: string, work: string): string | undefined {
  const [before, after] = [listInlineTests(base), listInlineTests(work)];
  if (before.every((module) => after.some((other) => other === module))) return undefined;
  return `${work.replace(TEST_MODULE, "")}\n${before.join("\n")}\n`;
}
