import type { Command } from "../cli/index.js";

export const dispatchCommands: readonly Command[] = [];
