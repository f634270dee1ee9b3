import { followUpBrief, gatherContext, writerBrief } from "@lane-stack/gate";
import { describeIgnored, type JobRequest } from "@lane-stack/lane-dispatch";
import type { WorkSession } from "./work-request.js";

const INTERRUPTED = "The last writer was interrupted, through no fault of the work. Check what it left, and go on.";

/** The whole brief for a new conversation, and the shorter message with which the last writer's can go on. */
export function briefWriter(
  { request, progress }: WorkSession,
  treeNote?: string,
): Pick<JobRequest, "brief" | "resume"> {
  const { task, policy, root, env, dependencies, instructions } = request;
  const { feedback, writer, changed } = progress;
  const hasChanged = changed !== undefined || (writer !== undefined && writer.taskHash !== task.hash);
  const gone = writer?.ignored && `${describeIgnored({ paths: writer.ignored })} The tree no longer has that work.`;
  const options = {
    projectChecks: policy.checks,
    instructions,
    context: gatherContext(task, { root, env }, dependencies),
    feedback,
    treeNote: [progress.writing && INTERRUPTED, treeNote, gone].filter(Boolean).join(" "),
    hasAsked: writer?.hasAsked,
    isNote: feedback === progress.note,
    change: hasChanged ? (changed ?? "") : undefined,
  };
  const earlierAnswer = writer?.answer && !feedback?.includes(writer.answer) ? writer.answer : undefined;
  const brief = writerBrief(task, { ...options, lastReport: writer?.report, earlierAnswer });
  if (!writer) return { brief };
  return { brief, resume: { job: writer.job, followUp: followUpBrief(task, options), briefSuffices: true } };
}
