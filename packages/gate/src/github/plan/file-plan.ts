import { paragraphs, sha256, shorten } from "@lane-stack/host";
import type { Task } from "../../task/task.js";
import { type FiledIssue, fileIssue, listFiledIssues } from "../api/filed-issues.js";
import { readExistingIssues } from "../api/read-issues.js";
import type { Remote } from "../api/remote.js";
import { asLine, listPlanTasks } from "../contract/task-body.js";
import { writeCardIssue } from "./card-issue.js";

export interface Plan {
  run: string;
  /** What the run is for, in Markdown. */
  text: string | undefined;
  /** Dependencies first. */
  cards: readonly Task[];
  /** The cards whose work is done or not wanted. They get no issue. */
  finished: ReadonlySet<string>;
}

export interface Filing {
  /** Left out for the plan's own issue. */
  card?: string;
  number: number;
  /** `kept`: the card has changed, but a person has edited or closed its issue. */
  outcome: "filed" | "updated" | "unchanged" | "kept";
}

type IssueText = Pick<FiledIssue, "title" | "body">;

const MAX_PLAN_CHARS = 30_000;
/** The end of a mark: the hash of the text that we wrote. */
const WRITTEN = /<!-- lanes:(?:card|plan) \S+ (\w+) -->/;

/** Files an issue for the plan and one for each card. All that it knows of earlier filings is read from GitHub. */
export async function filePlan(remote: Remote, plan: Plan, onFiled?: (filing: Filing) => void): Promise<Filing[]> {
  const cards = plan.cards.filter(({ id }) => !plan.finished.has(id));
  if (cards.length === 0) return [];
  // Every card is tried first, so that a bad one leaves no half of a plan behind.
  for (const card of cards)
    writeCardIssue(
      card,
      card.dependsOn.map((_, index) => index + 1),
      1,
    );

  const planMark = openMark("plan", plan.run);
  const known = await listFiledIssues(remote);
  const earlierPlan = known.find(({ body }) => body.includes(planMark));
  // Someone may have taken our label off a task. Its plan still lists it.
  const unlabelled = listPlanTasks(earlierPlan?.body ?? "").filter(
    (task) => !known.some(({ number }) => number === task),
  );
  known.push(...(await readExistingIssues(remote.client, unlabelled)));
  const findEarlier = (id: string): FiledIssue | undefined =>
    known.find(({ body }) => body.includes(openMark("card", plan.run, id)));
  const numbers = new Map(plan.cards.map(({ id }) => [id, findEarlier(id)?.number]));

  const bare = writePlan(plan, numbers);
  const planIssue = earlierPlan ?? { ...bare, body: seal(planMark, bare), isOpen: true, number: 0 };
  planIssue.number ||= await fileIssue(remote, planMark, planIssue);
  const filings: Filing[] = [];
  for (const card of cards) {
    const blockedBy = card.dependsOn.flatMap((id) => numbers.get(id) ?? []);
    const text = { title: card.title, body: writeCardIssue(card, blockedBy, planIssue.number) };
    const [mark, earlier] = [openMark("card", plan.run, card.id), findEarlier(card.id)];
    const number = earlier?.number ?? (await fileIssue(remote, mark, { ...text, body: seal(mark, text) }));
    const filing: Filing = {
      card: card.id,
      number,
      outcome: earlier ? await update(remote, earlier, mark, text) : "filed",
    };
    numbers.set(card.id, number);
    filings.push(filing);
    onFiled?.(filing);
  }
  const outcome = await update(remote, planIssue, planMark, writePlan(plan, numbers));
  return [{ number: planIssue.number, outcome: earlierPlan ? outcome : "filed" }, ...filings];
}

/** The plan's text is quoted, since headings such as "Goal" and "Scope" would make the issue pass for a task. */
function writePlan({ run, text, cards }: Plan, numbers: ReadonlyMap<string, number | undefined>): IssueText {
  const quoted = text?.trim() && shorten(text.trim(), MAX_PLAN_CHARS).replace(/\r\n?/g, "\n").replace(/^/gm, "> ");
  const tasks = cards.flatMap(({ id, title }) => (numbers.get(id) ? `- #${numbers.get(id)} ${asLine(title)}` : []));
  const body = paragraphs([quoted?.replace(/(?<!\w)@/g, "@\u200b"), "### Tasks", tasks.join("\n")]);
  return { title: `Plan: ${run}`, body };
}

async function update(remote: Remote, issue: FiledIssue, mark: string, text: IssueText): Promise<Filing["outcome"]> {
  const written = WRITTEN.exec(issue.body)?.[1];
  if (written === fingerprint(text)) return "unchanged";
  if (!issue.isOpen || written !== fingerprint(issue)) return "kept";
  const changes = { issue_number: issue.number, title: text.title, body: seal(mark, text) };
  await remote.client.send("PATCH /repos/{owner}/{repo}/issues/{issue_number}", changes);
  return "updated";
}

function openMark(kind: "plan" | "card", ...names: string[]): string {
  return `<!-- lanes:${kind} ${names.map((name) => encodeURIComponent(name.normalize())).join("/")} `;
}

function seal(mark: string, text: IssueText): string {
  return `${text.body}\n\n${mark}${fingerprint(text)} -->`;
}

/** A ticked box, or the line ends that GitHub's editor leaves, are no change. */
function fingerprint({ title, body }: IssueText): string {
  const plain = body
    .replace(WRITTEN, "")
    .replace(/\[[xX]\]/g, "[ ]")
    .replace(/\r\n/g, "\n");
  return sha256(`${title.trim()}\n${plain.trim()}`).slice(0, 12);
}
