import { existsSync } from "node:fs";
import { join } from "node:path";
import { paragraphs, writeState } from "@lane-stack/host";
import { readConventions } from "../agents/adapters/conventions.js";
import type { Choice } from "../capacity/capacity.js";
import type { LaneOutcome } from "../lane/lane.js";
import { answerInstructions } from "./answer.js";
import { JOB_FORMAT_VERSION } from "./job-files.js";
import type { Job } from "./job.js";
import { wholeBrief } from "./planning.js";
import { BLOCKED_RULE, mayAsk } from "./question.js";
import type { LaunchSettings } from "./run-lane.js";
import { readSession, type SavedSession } from "./saved-session.js";

const HANDOVER = "Another agent began this job and was cut off. Whatever it changed is in the working tree.";
const GO_ON = "The connection to the model was lost, and is back. Go on with the job from where you were.";

/** A job's conversation across its launches: which capacity holds it, and what the next launch is told. */
export class Conversation {
  /** Whether a model has answered in this job. */
  isUnderWay = false;
  #saved: SavedSession | undefined;
  #correction: string | undefined;
  /** Whether the model has answered the follow-up or the correction, so that it is not sent twice. */
  #isHeard = false;
  readonly #stateDirs = new Map<string, string>();

  constructor(
    private readonly job: Job,
    private readonly workspace: string,
  ) {
    const { resume } = job.spec;
    const saved = resume && readSession(job.owner.env, resume.job);
    const isOfUse = saved?.workspace === workspace && saved.session.id !== "command" && existsSync(saved.stateDir);
    this.#saved = resume?.briefSuffices && !isOfUse ? undefined : saved;
  }

  get home(): string | undefined {
    return this.#saved?.capacity;
  }

  get isCorrected(): boolean {
    return this.#correction !== undefined;
  }

  correct(complaint: string): void {
    this.#correction = `${complaint} Give the whole answer again.`;
    this.#isHeard = false;
  }

  /** For a conversation that its provider will not take any more. The next launch begins anew. */
  forget(): void {
    this.#saved = undefined;
  }

  prepare({ capacity: { name, agent } }: Choice): Pick<LaunchSettings, "brief" | "stateDir" | "resume" | "isUnderWay"> {
    const { spec, files } = this.job;
    const saved = this.#saved;
    if (saved?.capacity === name && saved.workspace === this.workspace) {
      const message = this.#isHeard ? GO_ON : (this.#correction ?? spec.resume?.followUp);
      const brief = paragraphs([message, spec.answerSchema && answerInstructions(spec.answerSchema)]);
      return { brief, stateDir: saved.stateDir, resume: saved.session, isUnderWay: true };
    }
    const stateDir = this.#stateDirs.get(name) ?? join(files.folder, `agent-${this.#stateDirs.size + 1}`);
    this.#stateDirs.set(name, stateDir);
    const wasCutOff = this.isUnderWay && !this.#correction && !spec.readOnly;
    // A `command` may be a script that takes its input for data, so it gets no text that its caller did not ask for.
    const needsRule = agent !== "command" && mayAsk(spec) && !spec.brief.includes(BLOCKED_RULE);
    const conventions = agent === "command" && spec.withConventions && readConventions(this.workspace);
    const brief = paragraphs([
      wholeBrief(spec),
      needsRule && BLOCKED_RULE,
      conventions,
      this.#correction,
      wasCutOff && HANDOVER,
    ]);
    return { brief, stateDir, resume: undefined, isUnderWay: false };
  }

  record({ capacity }: Choice, stateDir: string, { session, hasReply, ruledOut }: LaneOutcome): void {
    this.isUnderWay ||= hasReply;
    // A launch that was never answered holds nothing, and nobody knows what a `command` that was cut off has kept.
    if (!session || (ruledOut && (!hasReply || capacity.agent === "command"))) return;
    this.#isHeard = ruledOut !== undefined;
    this.#saved = { capacity: capacity.name, workspace: this.workspace, stateDir, session };
    this.job.session = session.id;
    writeState(this.job.files.session, JOB_FORMAT_VERSION, this.#saved, { durable: false });
  }
}
