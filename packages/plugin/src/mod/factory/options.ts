import type { OptionSpec } from "../option.js";

export const FACTORY_OPTIONS = {} satisfies Record<string, OptionSpec>;
