import { paragraphs } from "@lane-stack/host";
import { fenced } from "../../task/brief.js";
import type { IssueContract } from "./issue.js";
import { beyondLimits, visibleText } from "./markdown.js";
import { asPath } from "./path-words.js";
import { sectionText, splitSections } from "./sections.js";

const PLAN = "Plan";
/** What Markdown or our own reader would take for more than prose: a heading, a fence, HTML, an image or a mention. */
const MARKUP = /^\s*(?:#|\*\*|__|```|~~~|={2}|-{2})|<[!/a-z]|!\[|(?<!\w)@\w/im;

/** The body of a task issue that `parseIssue` reads back as this contract. */
export function writeTaskBody(contract: Omit<IssueContract, "measures">, plan?: number): string {
  const { goal, criteria, interfaceContract, scope, blockedBy, tier } = contract;
  const sections = {
    Goal: asText(goal),
    "Acceptance criteria": criteria.map((criterion) => `- [ ] ${asLine(criterion)}`).join("\n"),
    "Interface contract": asText(interfaceContract) || "none",
    Scope: paragraphs([listPaths("In", scope.owns), listPaths("Out", scope.never)]),
    "Blocked by": blockedBy.map((number) => `#${number}`).join(", ") || "none",
    Tier: tier,
    [PLAN]: plan && `#${plan}`,
  };
  return paragraphs(Object.entries(sections).map(([name, text]) => (text ? `### ${name}\n\n${text}` : undefined)));
}

/** The issue that a task names under the heading "Plan". */
export function readPlanNumber(body: string): number | undefined {
  if (beyondLimits(body)) return undefined;
  const named = /^\W{0,4}#(\d{1,9})\b/.exec(sectionText(splitSections(visibleText(body), [PLAN]), PLAN))?.[1];
  return named ? Number(named) : undefined;
}

/** The issues that a plan lists, each at the start of an item. */
export function listPlanTasks(body: string): number[] {
  const items = body.matchAll(/^ {0,3}[-*] (?:\[[ xX]\] )?#(\d{1,9})\b/gm);
  return [...new Set([...items].map(([, number]) => Number(number)))];
}

/** One line that mentions nobody and hides nothing. A reader drops the zero-width space again. */
export function asLine(text: string): string {
  const tame = (prose: string): string =>
    prose
      .replace(/\s+/g, " ")
      .replace(/(?<!\w)@/g, "@\u200b")
      .replace(/<(?=[!/a-z])/gi, "&lt;");
  const parts = text.trim().split(/(`[^`\n]+`)/);
  return parts.map((part, index) => (index % 2 === 1 ? part : tame(part))).join("");
}

function asText(text: string): string {
  return MARKUP.test(text.replace(/(?<!`)`[^`\n]+`/g, "code")) ? fenced(text) : text.trim();
}

/** A bare word such as `config` is read as a path only with a slash before it. */
function listPaths(label: string, paths: readonly string[]): string {
  const quoted = paths.map((path) => (asPath(`\`${path}\``) === path ? `\`${path}\`` : `\`/${path}\``));
  return quoted.length > 0 ? `${label}: ${quoted.join(", ")}.` : "";
}
