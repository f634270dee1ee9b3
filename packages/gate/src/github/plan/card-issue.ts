import { InputError, paragraphs, shorten } from "@lane-stack/host";
import { shellWord, strictScript } from "@lane-stack/host/shell";
import { type Measure, parseMeasure } from "../../task/measure.js";
import type { Check, Task } from "../../task/task.js";
import { parseIssue } from "../contract/issue.js";
import { writeTaskBody } from "../contract/task-body.js";

const INTERFACES = "Interfaces";
/** A command like this cannot stand in one line of a criterion, or means something else with another after it. */
const NEEDS_OWN_SHELL = /[\r\n`]|(?:^|\s)#|\bset +-|\\$/;

/** The body of a card's task issue. It throws if the gate would not read that as the card means it. */
export function writeCardIssue(card: Task, blockedBy: number[], plan: number): string {
  const { objective, notes, scope } = card;
  const list = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");
  const guidance = notes.filter(({ heading }) => heading !== INTERFACES);
  const measures = [...card.checks.map(toMeasure), ...card.measures];
  const unfit = measures.find((measure) => parseMeasure(writeMeasure(measure))?.command !== measure.command);
  if (unfit)
    throw refuse(card, [
      `One line of an issue cannot hold ${shorten(unfit.command, 80)}. Put it in a script, and run that.`,
    ]);
  const criteria = [
    // Only a card's commands may be run, not its prose.
    ...card.criteria.map((criterion) => criterion.replace(/^\s*validate:/i, "Validate that:")),
    ...measures.map(writeMeasure),
  ];
  const body = writeTaskBody(
    {
      goal: paragraphs([objective, ...guidance.map(({ heading, items }) => `${heading}:\n\n${list(items)}`)]),
      criteria: criteria.length > 0 ? criteria : ["The goal is met."],
      interfaceContract: list(notes.find(({ heading }) => heading === INTERFACES)?.items ?? []),
      scope,
      blockedBy,
      tier: card.tier ?? (card.testsFailFirst ? "full" : "quick"),
    },
    plan,
  );
  const parsed = parseIssue(body);
  const misread = parsed.ok && scope.owns.find((path) => !parsed.task.scope.owns.includes(path));
  if (parsed.ok && !misread) return body;
  const problems = parsed.ok ? [`An issue's scope cannot hold the path ${misread}. Name its folder.`] : parsed.problems;
  throw refuse(card, problems);
}

function refuse({ id }: Task, problems: readonly string[]): InputError {
  return new InputError(`Card ${id} cannot become an issue, so nothing was filed. ${problems.join(" ")}`);
}

/** An issue has no commands but its measured criteria, so a check becomes one. */
function toMeasure(check: Check): Measure {
  const folder = check.cwd && `cd ${shellWord(check.cwd)} && `;
  const script = check.command.trim();
  const command = `${folder}${NEEDS_OWN_SHELL.test(script) ? inOwnShell(script) : `(${script})`} && echo verified=1`;
  return { command, pattern: "verified=(1)", operator: "==", target: 1 };
}

/** On one line and with no backtick. As on the card, it stops at the first line that fails. */
function inOwnShell(script: string): string {
  const escapes: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "`": "\\0140", "'": "\\0047" };
  return `sh -c "$(printf %b '${strictScript(script).replace(/[\\\n\r`']/g, (sign) => escapes[sign] ?? sign)}')"`;
}

function writeMeasure({ command, pattern, operator, target, attempts }: Measure): string {
  return `validate: \`${command}\` — \`${pattern}\` ${operator} ${target}${attempts ? ` (attempts: ${attempts})` : ""}`;
}
