// What will surely fail or stop a card that is itself well-formed.
import { listSome } from "@lane-stack/host";
import { POLICY_PATH } from "@lane-stack/host/layout";
import { closestName } from "@lane-stack/host/user-files";
import { findSkill } from "../context/skills.js";
import { pathsInClass } from "../policy/path-classes.js";
import type { Policy } from "../policy/policy.js";
import { forbids, hasWildcard, leavesRepository, spellings, tidyPattern } from "../scope/patterns.js";
import { MAX_NOTES_CHARS } from "../task/brief.js";
import type { Task } from "../task/task.js";
import { auditChecks } from "./audit-checks.js";
import { auditObjective } from "./audit-objective.js";
import { NOTE_HEADINGS } from "./read-card.js";
import type { ReportProblem } from "./report-problem.js";

export interface AuditSetting {
  root: string;
  policy: Policy;
  /** The files and folders of the base. */
  committed: ReadonlySet<string>;
  /** Whether the user's checkout has the path, and no worktree will. */
  isOnlyHere(this: void, path: string): boolean;
  isFolder(this: void, path: string): boolean;
  listSkills(this: void): ReadonlyMap<string, string>;
}

export function auditCard(task: Task, setting: AuditSetting, report: ReportProblem): void {
  auditChecks(task, setting, report);
  auditObjective(task, setting, report);
  auditReading(task, setting, report);
  auditOwnerFiles(task, setting, report);
  for (const name of task.skills ?? []) {
    const skills = setting.listSkills();
    if (findSkill(skills, name)) continue;
    const meant = closestName(name, [...skills.keys()]);
    const remedy = meant
      ? `Did you mean "${meant}"?`
      : "Name a folder of .claude/skills, of your own skills or of the plugin's.";
    report("warning", ["skills"], `There is no skill "${name}", so the writer gets only its name.`, remedy);
  }
  if (task.notes.flatMap(({ items }) => items).join("").length > MAX_NOTES_CHARS) {
    const message = `The card's notes are longer than ${MAX_NOTES_CHARS} characters, and the brief cuts them.`;
    report("warning", [], message, "Commit the long text as a file, and name that under read_first.");
  }
}

/** An item may be a path, or a path with a line number or a remark after it. */
function auditReading({ notes }: Task, { root, isOnlyHere }: AuditSetting, report: ReportProblem): void {
  const items = notes.find(({ heading }) => heading === NOTE_HEADINGS.read_first)?.items ?? [];
  items.forEach((item, index) => {
    const bare = item.replaceAll("`", "").replace(`${root}/`, "");
    const paths = [bare, bare.split(/[\s:#,]/, 1)[0] ?? ""].filter(Boolean).map(tidyPattern);
    const path = paths.find((each) => !leavesRepository(each) && isOnlyHere(each));
    if (!path) return;
    const message = `${path} is not committed on the base branch, so the writer cannot read it.`;
    report("warning", ["read_first", index], message, "Commit it, or put its text in the card.");
  });
}

/** Only a pattern that names them counts. One that merely covers them, such as `**`, need not lead to a change there. */
function auditOwnerFiles({ scope }: Task, { policy }: AuditSetting, report: ReportProblem): void {
  const named = spellings(scope.owns).filter(
    (pattern) => !hasWildcard(pattern.split("/", 1)[0] ?? "") || /^\*\*\/\w/.test(pattern),
  );
  const owned = pathsInClass(policy, "owner", named).filter((pattern) => !forbids(scope.never, pattern));
  if (owned.length === 0) return;
  const message = `The card owns the owner's files (${listSome(owned, 3)}), so a change there stops until you approve it.`;
  report(
    "warning",
    ["owns_paths"],
    message,
    `Be there for lane approve, or change them yourself. See paths.owner in ${POLICY_PATH}.`,
  );
}
