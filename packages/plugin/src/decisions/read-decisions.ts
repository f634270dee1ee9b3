import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, listFolder, parseJson, unlessMissing } from "@lane-stack/host";
import * as z from "zod/mini";
import { decisionSchema } from "../mod/shared/decision-schema.js";
import { DECISIONS_FOLDER, DECISIONS_VERSION, isDecisionFile, type LoggedDecision } from "../mod/shared/decisions.js";

const versionSchema = z.object({ v: z.number() });

/** Everything that the mod has logged, oldest first. A line that a crash tore is left out. */
export async function readDecisions(laneHome: string): Promise<LoggedDecision[]> {
  const folder = join(laneHome, DECISIONS_FOLDER);
  const names = listFolder(folder).filter(isDecisionFile);
  return names.flatMap((name) => readEntries(join(folder, name))).sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

function readEntries(path: string): LoggedDecision[] {
  // A running session may discard an old file at any moment.
  const lines = unlessMissing(() => readFileSync(path, "utf8"))?.split("\n") ?? [];
  return lines.flatMap((line) => {
    const entry = parseJson(line);
    const version = versionSchema.safeParse(entry).data?.v ?? DECISIONS_VERSION;
    if (version > DECISIONS_VERSION) {
      throw new InputError(`${path} has format version ${version}, newer than this lane reads. Update Lane Stack.`);
    }
    return decisionSchema.safeParse(entry).data ?? [];
  });
}
