export type { Attempt, JobFacts, LedgerEntry, Tokens } from "./entry.js";
export { readLedger } from "./ledger.js";
export { type Grouping, type Total, totalsBy } from "./totals.js";
