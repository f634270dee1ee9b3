import type { OptionSpec } from "../option.js";

export const COMPACTION_OPTIONS = {} satisfies Record<string, OptionSpec>;
