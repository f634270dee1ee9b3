// Tool output of the usual kinds, in any size. The same arguments give the same text.
const THINGS = ["order", "invoice", "basket", "coupon", "parcel", "refund", "ledger", "vendor", "ticket", "stock"];
const ACTIONS = ["load", "save", "merge", "check", "count", "price", "close"];

function many(count: number, make: (thing: string, action: string, index: number) => string): string[] {
  return Array.from({ length: count }, (_, index) =>
    make(THINGS[index % THINGS.length]!, ACTIONS[index % ACTIONS.length]!, index),
  );
}

export const FAILURE_LINES = [
  " FAIL  test/basket.test.ts > rounds the total",
  "AssertionError: expected 1999 to be 2000",
  " ❯ test/basket.test.ts:41:18",
];

/** A test run with one failure in the middle. */
export function testLog(passing: number): string {
  const lines = many(
    passing,
    (thing, action, index) => ` ✓ test/${thing}.test.ts > can ${action} case ${index} ${index % 9}ms`,
  );
  lines.splice(passing >> 1, 0, ...FAILURE_LINES);
  return [" RUN  v4.1.12 /shop", ...lines, "", `      Tests  1 failed | ${passing} passed`].join("\n");
}

export const WANTED_FUNCTION = `export function applyLateFee(account: Account): number {
  const days = daysOverdue(account);

  if (days <= 0) return 0;

  return Math.min(account.balance * 0.01 * days, 25);
}`;

/** A module of documented functions, with `applyLateFee` in the middle. */
export function sourceFile(functions: number): string {
  const made = many(
    functions,
    (thing, action, index) => `/**
 * Will ${action} each ${thing} of batch ${index} that is still open, and leave the rest as they are.
 * The caller holds the lock for batch ${index}, so no other writer can see a half-done state.
 */
export function ${action}${thing.toUpperCase()}${index}(items: Item[]): Item[] {
  const open = items.filter((item) => item.kind === "${thing}" && item.batch === ${index});
  if (open.length === 0) return items;
  for (const item of open) {
    item.history.push("${action} in batch ${index}");
  }
  return open;
}`,
  );
  made.splice(functions >> 1, 0, WANTED_FUNCTION);
  return `import type { Account, Item } from "./types.js";\n\n${made.join("\n\n")}\n`;
}

export function lockFile(packages: number, indent = 2): string {
  const entries = many(packages, (thing, action, index) => `${action}-${thing}-${index}`).map((name, index) => [
    `node_modules/${name}`,
    { version: `1.${index}.0`, integrity: `sha512-${btoa(name.repeat(3))}`, license: "MIT" },
  ]);
  return JSON.stringify({ name: "shop", lockfileVersion: 3, packages: Object.fromEntries(entries) }, null, indent);
}

export function searchHits(hits: number): string {
  return many(
    hits,
    (thing, action, index) =>
      `src/batch-${index >> 3}/jobs.ts:${index + 1}:  log.info("will ${action} the ${thing}", id);`,
  ).join("\n");
}

/** As Read shows a file. */
export function numbered(text: string): string {
  return text
    .split("\n")
    .map((line, index) => `${index + 1}\t${line}`)
    .join("\n");
}
