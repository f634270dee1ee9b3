import type { Command } from "@lane-stack/lane-dispatch/cli";

export const gateCommands: readonly Command[] = [];
