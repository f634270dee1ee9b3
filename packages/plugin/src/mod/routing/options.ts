import type { OptionSpec } from "../option.js";

export const ROUTING_OPTIONS = {} satisfies Record<string, OptionSpec>;
