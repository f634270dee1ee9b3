// A project check's `paths` never excuse a card from its own verification, even where the command is the same.
import type { Check, Task } from "../task/task.js";
import { isSameCheck } from "./check-result.js";

/** The hash of each check's card. It is kept beside the check, so that equal checks of two cards stay equal. */
const owners = new WeakMap<Check, string>();

export function noteOwnChecks({ checks, hash }: Task): void {
  for (const check of checks) owners.set(check, hash);
}

/** The checks, without the `paths` of any that one of these tasks lists too. Cards that have merged get no say. */
export function widenToOwnChecks(checks: readonly Check[], tasks: readonly string[]): Check[] {
  const own = checks.filter((check) => tasks.includes(owners.get(check) ?? ""));
  return checks.map((check) =>
    check.paths && own.some((other) => isSameCheck(other, check)) ? { ...check, paths: undefined } : check,
  );
}
