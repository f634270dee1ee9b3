import type { JevClient } from "@lane-stack/jev";
import type { Archive } from "../archive/archive.js";
import { risksOf } from "../risk/risks.js";
import type { ToolResult } from "../text/kind.js";
import type { TrimOptions } from "./options.js";
import { decide, examine, type TrimInput, type Trimmed } from "./plan.js";
import { withSecondOpinion } from "./second-opinion.js";

export interface TrimServices {
  archive: Pick<Archive, "put">;
  /** Asked for a second opinion if given. It is sent the output, redacted. */
  jev?: JevClient;
}

export interface TrimResult extends Trimmed {
  /** Set when the archive or Jev failed, and so the text is the whole output. */
  failure?: Error;
}

/** Archives the output, then returns it with a stub in place of each part that the task is unlikely to need. */
export async function trim(
  input: TrimInput,
  { archive, jev, ...options }: TrimOptions & TrimServices,
): Promise<TrimResult> {
  if (typeof archive?.put !== "function")
    throw new TypeError("trim needs an archive: pass { archive: memoryArchive() }.");
  const whole = { text: input.output, cuts: [] };
  const examined = examine(input, options);
  if (!examined) return whole;
  try {
    const risks = risksOf(examined);
    const trimmed = decide(examined, jev ? await withSecondOpinion(jev, examined, risks) : risks, options);
    if (trimmed.cuts.length > 0) await archive.put([{ text: input.output, label: labelOf(examined.survey.result) }]);
    return trimmed;
  } catch (cause) {
    return { ...whole, failure: cause instanceof Error ? cause : new Error(String(cause)) };
  }
}

function labelOf({ tool, input }: ToolResult): string {
  const subject = input.file_path ?? input.command ?? input.pattern;
  return typeof subject === "string" ? `${tool} ${subject}` : tool;
}
