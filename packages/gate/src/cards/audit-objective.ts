// An objective also names files to read, to imitate and to leave alone. So only a plain order counts, in English.
import { forbids, matchesAny, tidyPattern } from "../scope/patterns.js";
import type { Task } from "../task/task.js";
import type { AuditSetting } from "./audit-card.js";
import type { ReportProblem } from "./report-problem.js";

const MAX_CLAUSE_CHARS = 400;
const SENTENCE_END = /[.!?;](?:\s+|$)|\n\s*(?:\n|(?=[-*] |\d+[.)] ))/;
/** With one of these, a sentence forbids, doubts or tells of what others do. */
const NO_ORDER = /\b(?:not|never|no|without|avoid|if|unless|cards?|will|would|may|might|can|could|later)\b|n['’]t\b/i;
const CLAUSE_START = /^(?:[-*] |\d+[.)] )?|,? (?:and|then) |, /g;

const PATH = String.raw`[\w./@-]+`;
/** A later file of a list must end its phrase. In "edit a.ts, and b.ts stays", it starts a new one. */
const MORE_PATHS = String.raw`(?:(?:,? and|,) ${PATH}(?=$|[,:]| (?:and|to|so|with)\b))*`;
const FILE = `(?:the )?(?:files? )?(?<paths>${PATH}(?=$|[ ,:)])${MORE_PATHS})`;
const EDIT = "update|edit|change|modify|rewrite|refactor";
const EDIT_PART = `${EDIT}|add|rename|replace|remove|delete|bump|document|mention|register`;
/** After one of these, the file says where something else stands: "add a test for the parser in src/parse.ts". */
const OTHER_SUBJECT = String.raw`(?:for|of|to|from|with|like|as|by|on|about|that|which|ones?|\w+ed|\w+ing|similar|(?:link|reference|call|path)s?)\b`;
const THING = String.raw`(?:(?!${OTHER_SUBJECT})\S+ ){1,5}?`;
const ORDERS = [
  `(?:${EDIT}) ${FILE}`,
  `(?:${EDIT_PART}) ${THING}in ${FILE}`,
  `(?:add|append) ${THING}to ${FILE}`,
  `in ${FILE},? (?:${EDIT_PART}) `,
].map((order) => new RegExp(`^(?:also |then |please )?${order}`, "i"));

/** Warns of each committed file that the objective says to change, and that the scope rules out. */
export function auditObjective({ objective, scope }: Task, setting: AuditSetting, report: ReportProblem): void {
  const { committed, isFolder } = setting;
  const mayChange = (path: string): boolean => matchesAny(scope.owns, path) && !forbids(scope.never, path);
  for (const path of listOrderedPaths(objective, committed)) {
    if (!committed.has(path) || isFolder(path) || mayChange(path)) continue;
    // "package.json" may well be short for the one in the card's own folder.
    const isShort = [...scope.owns, ...committed].some((other) => other.endsWith(`/${path}`) && mayChange(other));
    if (isShort) continue;
    const remedy = matchesAny(scope.owns, path) ? "Take it out of never_touch" : "Add it to owns_paths";
    const message = `The objective says to change ${path}, which the card may not change.`;
    report("warning", ["objective"], message, `${remedy}, or reword the objective.`);
  }
}

function listOrderedPaths(objective: string, committed: ReadonlySet<string>): Set<string> {
  const isFile = (word: string): boolean => /[./]\w/.test(word) && committed.has(word.replace(/^\.\//, ""));
  const paths = new Set<string>();
  for (const written of objective.split(SENTENCE_END)) {
    // Most sentences name no file, and the orders take a while to compile.
    if (!written.match(/[\w./@-]+/g)?.some(isFile) || NO_ORDER.test(written)) continue;
    const sentence = written
      .replace(/[`"]|\*\*/g, "")
      .replace(/\s+/g, " ")
      .trim();
    for (const { index, 0: joint } of sentence.matchAll(CLAUSE_START)) {
      const clause = sentence.slice(index + joint.length, index + MAX_CLAUSE_CHARS);
      for (const order of ORDERS) {
        for (const path of order.exec(clause)?.groups?.paths?.split(/,? and |, /) ?? []) paths.add(tidyPattern(path));
      }
    }
  }
  return paths;
}
