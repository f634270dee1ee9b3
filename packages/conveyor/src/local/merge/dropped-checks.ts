// Tells the user of each earlier check that no longer guards the base, once for the whole repository.
import { join } from "node:path";
import { limitLines, readCache, sha256, writeState } from "@lane-stack/host";
import { POLICY_PATH, SHARED_ENTRIES, SHARED_FOLDER } from "@lane-stack/host/layout";
import * as z from "zod";
import type { RunContext } from "../store/run-context.js";
import type { BorrowedCheck } from "./earlier-checks.js";

const VERSION = 1;
const LISTED_CHECKS = 20;
const toldSchema = z.object({ told: z.array(z.string()) });

const REASONS = {
  old: `Newer cards have taken the place of these checks, so they no longer guard every change. Add those that must hold for good to \`checks\` in ${POLICY_PATH}:`,
  failing: "These checks of merged cards fail on the base already, so they guard nothing until they pass there again:",
};

export function noticeDroppedChecks(
  { repository, store }: RunContext,
  why: keyof typeof REASONS,
  checks: readonly BorrowedCheck[],
): void {
  if (checks.length === 0) return;
  const path = join(repository.commonDir, SHARED_FOLDER, SHARED_ENTRIES.droppedChecks);
  const told = new Set(readCache(path, VERSION, toldSchema)?.told);
  const lines: string[] = [];
  for (const { command, cwd, card } of checks) {
    const key = sha256(JSON.stringify([why, cwd, command]));
    if (!told.has(key)) lines.push(`- \`${command.trim().replaceAll("\n", "; ")}\`, of ${card}`);
    told.add(key);
  }
  if (lines.length === 0) return;
  store.emit({ type: "notice", text: [REASONS[why], ...limitLines(lines, LISTED_CHECKS)].join("\n") });
  writeState(path, VERSION, { told: [...told] }, { durable: false });
}
