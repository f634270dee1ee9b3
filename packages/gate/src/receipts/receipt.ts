import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseJson, sha256, writeAtomic } from "@lane-stack/host";
import { ARTIFACT_ENTRIES, RUN_ENTRIES } from "@lane-stack/host/layout";
import * as z from "zod";
import type { Judgement } from "../judge/judgement.js";
import type { Task } from "../task/task.js";
import { isSigned, sign } from "./signature.js";

const RECEIPT_VERSION = 2;

export const receiptSchema = z.strictObject({
  schema_version: z.literal(RECEIPT_VERSION),
  task_id: z.string(),
  task_sha256: z.string().describe("Of the card's bytes."),
  attempt: z.int(),
  provider_exit: z.literal(0),
  report: z.literal("complete"),
  report_sha256: z.string().describe("Of the writer's last message."),
  owns_check: z.literal("passed"),
  verification: z.literal("passed"),
  review: z.enum(["passed", "not_required"]),
  accepted: z.literal(true),
  accepted_at: z.string(),
  provider: z.string().optional(),
  model: z.string().optional(),
  run: z.string(),
  base: z.string().describe("The commit that the card's own diff counts from."),
  commit: z.string(),
  tree: z.string(),
  policy_sha256: z.string(),
  signature: z.string().describe("An HMAC of all other fields, with a key that no Lane can read."),
});

const newerReceiptSchema = z.object({ schema_version: z.number().gt(RECEIPT_VERSION) });

export type Receipt = z.output<typeof receiptSchema>;

export interface ReceiptPlace {
  laneHome: string;
  runDir: string;
  task: Pick<Task, "id" | "hash">;
}

export interface ReceiptRequest extends ReceiptPlace {
  judgement: Judgement & { outcome: "accepted" };
  attempt: number;
  /** The writer's last message. */
  report: string;
  provider?: string;
  model?: string;
}

/** `missing`: the card as it now reads has no receipt. Otherwise something is wrong with the one that it has. */
export type ReceiptCheck = { ok: true; receipt: Receipt } | { ok: false; missing: boolean; reason: string };

/** Writes the card's `acceptance.json`, bound to the text and the tree that were judged. */
export function writeReceipt(request: ReceiptRequest): Receipt {
  const { evidence } = request.judgement;
  const fields = {
    schema_version: RECEIPT_VERSION,
    task_id: request.task.id,
    task_sha256: evidence.taskHash,
    attempt: request.attempt,
    provider_exit: 0,
    report: "complete",
    report_sha256: sha256(request.report),
    owns_check: "passed",
    verification: "passed",
    review: evidence.verdicts.length > 0 ? "passed" : "not_required",
    accepted: true,
    accepted_at: new Date().toISOString(),
    provider: request.provider,
    model: request.model,
    run: basename(request.runDir),
    base: evidence.base,
    commit: evidence.commit,
    tree: evidence.tree,
    policy_sha256: evidence.policyHash,
  } as const;
  const receipt = { ...fields, signature: sign(request.laneHome, fields) };
  writeAtomic(receiptPath(request), `${JSON.stringify(receipt, undefined, 2)}\n`);
  return receipt;
}

/** The card's receipt, if `writeReceipt` wrote it for this user, this run and the card as it now reads. */
export function verifyReceipt(place: ReceiptPlace): ReceiptCheck {
  const path = receiptPath(place);
  if (!existsSync(path)) return { ok: false, missing: true, reason: "it has no receipt" };
  const refuse = (reason: string): ReceiptCheck => ({ ok: false, missing: false, reason });
  const stored = parseJson(readFileSync(path, "utf8"));
  if (newerReceiptSchema.safeParse(stored).success) return refuse("its receipt is from a newer Lane Stack");
  const receipt = receiptSchema.safeParse(stored).data;
  const { signature = "", ...fields } = receipt ?? {};
  if (!receipt || !isSigned(place.laneHome, fields, signature)) {
    return refuse("its receipt was not written by this conveyor, or was edited since");
  }
  if (receipt.task_id !== place.task.id || receipt.run !== basename(place.runDir))
    return refuse("its receipt is another card's");
  if (receipt.task_sha256 !== place.task.hash)
    return { ok: false, missing: true, reason: "its receipt is for another text, as the card was edited" };
  return { ok: true, receipt };
}

function receiptPath({ runDir, task }: ReceiptPlace): string {
  return join(runDir, RUN_ENTRIES.artifacts, task.id, ARTIFACT_ENTRIES.receipt);
}
