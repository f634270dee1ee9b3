import { verdictSchema } from "@lane-stack/gate";
import { evidenceSchema } from "@lane-stack/gate/github";
import * as z from "zod";

const count = z.number().int().nonnegative();
const commit = z.string().regex(/^[0-9a-f]{40}$/);
/** `commit` holds the writer's work so far. */
const unfinished = { reason: z.string(), commit: commit.optional() };

/** Something around the work went wrong, through no fault of the writer. The value is stored, and shown by `--json`. */
export const INFRASTRUCTURE_FAILURE = "mishap";

/** How a lease ended. From an Actions job it arrives as a file, so it is data to be checked. */
export const outcomeSchema = z
  .discriminatedUnion("result", [
    z.object({
      result: z.literal("written"),
      commit,
      report: z.string(),
      writerModel: z.string().optional(),
      /** The keys of the people's words that the writer was given. */
      heard: z.array(z.string().regex(/^[0-9a-f]+$/)).optional(),
    }),
    /** `fault`: why some reviewers have not answered. */
    z.object({
      result: z.literal("reviewed"),
      evidence: evidenceSchema,
      verdicts: z.array(verdictSchema),
      fault: z.string().optional(),
      refillsAt: z.iso.datetime().optional(),
    }),
    z.object({ result: z.literal("no-capacity"), ...unfinished, refillsAt: z.iso.datetime().optional() }),
    /** The writer has used its rounds or its tokens or, with `isQuestion`, has ended with `BLOCKED:`. */
    z.object({ result: z.literal("blocked"), ...unfinished, isQuestion: z.boolean().optional() }),
    /** The work is no longer wanted, or was interrupted. */
    z.object({ result: z.literal("dropped"), ...unfinished }),
    z.object({ result: z.literal(INFRASTRUCTURE_FAILURE), ...unfinished }),
  ])
  .and(
    z.object({
      rounds: count,
      tokens: count,
      share: z.number().nonnegative().optional(),
      /** In Actions, when each spent capacity refills. */
      refills: z.record(z.string().regex(/^[0-9a-f]{12}$/), z.iso.datetime()).optional(),
      /** It failed because one model call costs more than the daily cap that the job was given. */
      exceedsDailyCap: z.boolean().optional(),
    }),
  );

export type LeaseOutcome = z.output<typeof outcomeSchema>;

export const NOTHING_USED = { rounds: 0, tokens: 0 } as const;
