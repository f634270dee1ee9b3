// Turns what the page sends into a call of the functions that the commands use.
import { InputError, paragraphs, shorten } from "@lane-stack/host";
import * as z from "zod";
import type { RunView } from "../core/view/run-view.js";
import { decide, type Decision } from "../local/decisions/decide.js";
import { pauseLanes } from "../local/decisions/pause-lanes.js";
import type { LiveProject } from "./live/project.js";
import type { LineComment } from "./shared/protocol.js";

const QUOTED_CHARACTERS = 200;

const [run, card] = [z.string(), z.string()];
const commentSchema: z.ZodType<LineComment> = z.object({
  path: z.string(),
  line: z.int(),
  isRemoved: z.boolean(),
  code: z.string(),
  text: z.string(),
});
const requestSchema = z.discriminatedUnion("action", [
  z.object({ action: z.enum(["pause", "resume"]) }),
  z.object({ action: z.enum(["merge", "stop", "abandon"]), run }),
  z.object({ action: z.literal("run"), run, card: z.optional(card) }),
  z.object({ action: z.enum(["cancel", "undo"]), run, card }),
  z.object({ action: z.literal("approve"), run, card, commit: z.string().regex(/^[\da-f]{40,64}$/) }),
  z.object({
    action: z.literal("retry"),
    run,
    card,
    note: z.string().default(""),
    comments: z.array(commentSchema).default([]),
  }),
]);

type RunRequest = Extract<z.output<typeof requestSchema>, { run: string }>;

/** Resolves with what to tell the user, or throws why it was not done. */
export async function takeDecision(project: LiveProject, body: unknown): Promise<string> {
  const { root, env } = project;
  const { data: request, error } = requestSchema.safeParse(body);
  if (!request) throw new InputError(`That is not a decision. ${z.prettifyError(error)}`);
  try {
    if (!("run" in request)) {
      const isPause = request.action === "pause";
      const onGitHub = await pauseLanes({ cwd: root, env }, isPause ? {} : undefined);
      return [isPause ? "Lanes are paused." : "Lanes go on.", onGitHub].filter(Boolean).join(" ");
    }
    // The name is only compared with those of real runs, and never becomes a path.
    const { slug, dir } = (await project.overview()).runs.find((each) => each.slug === request.run) ?? {};
    if (slug === undefined || dir === undefined) throw new InputError(`There is no run "${request.run}".`);
    const [decision, done] = interpret(request);
    return describeOutcome(await decide({ root, slug, dir, env }, decision), done);
  } finally {
    project.forgetRuns();
  }
}

function interpret(request: RunRequest): [Decision, done: string] {
  switch (request.action) {
    case "approve": {
      const { card: id, commit } = request;
      return [{ action: "approve", ids: [id], commits: [commit] }, `Approved ${id} at ${commit.slice(0, 8)}.`];
    }
    case "retry": {
      const note = paragraphs([request.note.trim(), ...request.comments.map(describeComment)]);
      const done = note ? `${request.card} goes back to a writer, with your words.` : `${request.card} is tried again.`;
      return [{ action: "retry", ids: [request.card], note: note || undefined }, done];
    }
    case "cancel":
      return [{ action: "cancel", ids: [request.card] }, `Cancelled ${request.card}. A retry brings it back.`];
    case "undo":
      return [{ action: "undo", id: request.card }, `${request.card} is undone once the checks pass without it.`];
    case "merge":
      return [{ action: "merge" }, "The accepted cards land once the checks pass."];
    case "run":
      return [
        { action: "run", only: request.card === undefined ? undefined : [request.card] },
        `${request.card ?? request.run} is started.`,
      ];
    case "stop":
      return [{ action: "stop" }, `Stopped ${request.run}. Its work is kept.`];
    case "abandon":
      return [{ action: "abandon" }, `Abandoned ${request.run}. Its work is kept.`];
  }
}

function describeComment({ path, line, isRemoved, code, text }: LineComment): string {
  const place = isRemoved ? `${path}, on line ${line} as it was, which you removed` : `${path}:${line}`;
  return `${place}\n> ${shorten(code.trim(), QUOTED_CHARACTERS)}\n${text}`;
}

function describeOutcome({ status }: RunView, done: string): string {
  return status === "paused" ? `${done} Lanes are paused, so no writer starts and nothing merges for now.` : done;
}
