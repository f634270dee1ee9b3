import type { OptionSpec } from "../option.js";

export const TRIMMING_OPTIONS = {} satisfies Record<string, OptionSpec>;
