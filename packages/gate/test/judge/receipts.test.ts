import { cpSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { verifyReceipt, writeReceipt } from "@lane-stack/gate";
import { expect, test } from "vitest";
import { court } from "./court.js";

test("only a receipt that was written for this user, run, card text and tree holds", async () => {
  const { hear, taskOf, laneHome, root } = await court({ "a.txt": "" });
  const card = { verification: "true" };
  const place = { laneHome, runDir: join(root, "search"), task: taskOf(card) };
  expect(verifyReceipt(place)).toMatchObject({ ok: false, missing: true });

  const judgement = await hear(card, { "a.txt": "new" });
  const receipt = writeReceipt({ ...place, judgement, attempt: 1, report: "Done.", provider: "script" });
  const path = join(place.runDir, "artifacts/001/acceptance.json");
  expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({
    schema_version: 2,
    task_id: "001",
    task_sha256: place.task.hash,
    attempt: 1,
    provider_exit: 0,
    report: "complete",
    report_sha256: expect.stringMatching(/^[0-9a-f]{64}$/),
    owns_check: "passed",
    verification: "passed",
    review: "not_required",
    accepted: true,
    accepted_at: expect.any(String),
    tree: judgement.evidence.tree,
  });
  expect(verifyReceipt(place)).toEqual({ ok: true, receipt });
  expect(statSync(join(laneHome, "receipt.key")).mode & 0o077).toBe(0);

  expect(verifyReceipt({ ...place, task: taskOf({ verification: "false" }) }).reason).toContain("card was edited");
  expect(verifyReceipt({ ...place, laneHome: join(root, "someone-else") }).ok).toBe(false);
  cpSync(place.runDir, join(root, "other"), { recursive: true });
  expect(verifyReceipt({ ...place, runDir: join(root, "other") }).reason).toContain("another card's");

  const verifyWritten = (content) => (writeFileSync(path, JSON.stringify(content)), verifyReceipt(place));
  const { signature: _signature, ...everyHashRight } = receipt;
  const other = (await hear(card, { "a.txt": "unjudged" })).evidence;
  for (const forged of [
    everyHashRight,
    { ...receipt, signature: "0".repeat(64) },
    { ...receipt, commit: other.commit, tree: other.tree },
    null,
  ]) {
    expect(verifyWritten(forged)).toMatchObject({
      ok: false,
      missing: false,
      reason: expect.stringContaining("not written by"),
    });
  }
  expect(verifyWritten({ ...receipt, schema_version: 3 }).reason).toContain("newer");
  expect(verifyWritten(Object.fromEntries(Object.entries(receipt).reverse())).ok).toBe(true);
});
