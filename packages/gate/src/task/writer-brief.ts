import { paragraphs } from "@lane-stack/host";
import { BLOCKED_RULE } from "@lane-stack/lane-dispatch";
import { describeCheck, describeContract, fenced, listSection } from "./brief.js";
import type { Measure } from "./measure.js";
import type { Check, Task } from "./task.js";

export interface BriefOptions {
  projectChecks?: readonly Check[];
  /** What failed in the attempt before, or what the owner has said since. */
  feedback?: string;
  /** What has become of the earlier attempt's work in the tree. */
  treeNote?: string;
  /** The attempt before ended with `BLOCKED:`. */
  hasAsked?: boolean;
  /** `feedback` is only the owner's note: nothing has failed. */
  isNote?: boolean;
  /** Set if the task's text has changed since the attempt before: what has changed, or "" if that is not known. */
  change?: string;
  /** The last message of the attempt before. */
  lastReport?: string;
  /** What the owner answered to an earlier attempt's question. */
  earlierAnswer?: string;
  /** From `gatherContext`. */
  context?: string;
  /** How to work, where the destination asks for more than the rules below. */
  instructions?: string;
}

const TEST_FIRST = "Write the test first, run it, and see it fail. Then write the code that makes it pass.";
const NO_TEST = "Add no test if behaviour stays the same, or if none of your paths can hold one.";

/** What a writer is told. It opens with the task's own objective. */
export function writerBrief(task: Task, options: BriefOptions = {}): string {
  const { projectChecks = [], lastReport, earlierAnswer, context, instructions } = options;
  const testFirst = task.tier !== "skip" && (task.testsFailFirst ? TEST_FIRST : `${TEST_FIRST} ${NO_TEST}`);
  const method = paragraphs([testFirst, instructions]);
  return paragraphs([
    task.objective,
    describeNews(options),
    lastReport && `## The last attempt's report\n\n${fenced(lastReport)}`,
    earlierAnswer && `## The answer to an earlier attempt's question\n\n${earlierAnswer}`,
    describeContract(task),
    listSection("Checks that must pass", [...new Set([...task.checks, ...projectChecks].map(describeCheck))]),
    listSection("Measurements that must hold", task.measures.map(describeMeasure)),
    context,
    method && `## How to work\n\n${method}`,
    listSection("How your work is judged", [
      "Work in the current directory. What you leave there is committed for you: do not push or switch branches.",
      "A change to any path that is not yours fails the attempt, and so does changing nothing. Remove scratch files.",
      "A database that you did not start holds the user's data, unless it is for tests. Never reset, migrate or empty it.",
      "Files that git ignores are not delivered. The checks run on a clean copy of the commit, without them.",
      task.rewritesTests === false
        ? "Tests that the project had before this task, and the scripts and settings that run them, are also run as they were. Do not weaken them."
        : "This task may rewrite existing tests, as far as its objective calls for that.",
      ...(task.tier === "skip" ? ["Change prose only: no code, tests or settings."] : []),
      ...(task.testsFailFirst ? ["Add a test that fails without your change and passes with it."] : []),
      'End with a short report of the whole task, earlier attempts included. Put each risk or bug that you leave on a line that starts "Warning:", and work that you leave undone on one that starts "Not done:".',
      BLOCKED_RULE,
    ]),
  ]);
}

/** What a writer is told when its own conversation goes on. It gets the whole task again only if that has changed. */
export function followUpBrief(task: Task, options: BriefOptions): string {
  if (options.change !== undefined) return `Your task has changed. It now reads:\n\n${writerBrief(task, options)}`;
  return paragraphs([
    describeNews(options),
    "Go on with your task, under the same rules. Files may have changed, so read them again before you edit them. " +
      "End with a report of the whole task.",
  ]);
}

function describeNews({ feedback, treeNote, hasAsked, isNote, change }: BriefOptions): string {
  const answer =
    feedback ?? (change === undefined && "No answer was given. Look again: the cause may have been removed.");
  const lead = isNote ? "## A note for you" : "## Your last attempt was not accepted\n\nPut this right first.";
  return paragraphs([
    change !== undefined &&
      paragraphs([
        "## The card has changed\n\nThe last attempt worked from an earlier text. Only this one holds: undo what it no longer asks for.",
        change,
      ]),
    hasAsked ? answer && `## The answer to your question\n\n${answer}` : feedback && `${lead}\n\n${feedback}`,
    treeNote,
  ]);
}

function describeMeasure({ command, pattern, operator, target }: Measure): string {
  return `\`${command}\` prints a number, found by /${pattern}/, that is ${operator} ${target}`;
}
