import type { TestContext } from "vitest";
import { findProgram, PROGRAMS, type Program } from "../programs.js";

/**
 * The path of a system program that the test needs. Without it the test is skipped, naming what to install, or
 * fails where `LANE_REQUIRE_PROGRAMS` is set, as it is in CI.
 */
export function needs(context: Pick<TestContext, "skip" | "task">, program: Program): string {
  const path = findProgram(program);
  if (path) return path;
  const reason = `needs ${PROGRAMS[program].install}`;
  if (process.env.LANE_REQUIRE_PROGRAMS) throw new Error(`This test ${reason}.`);
  console.warn(`Skipped "${context.task.name}": it ${reason}.`);
  return context.skip(reason);
}
