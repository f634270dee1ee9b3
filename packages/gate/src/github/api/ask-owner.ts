import { paragraphs, shorten } from "@lane-stack/host";
import { fenced } from "../../task/brief.js";
import { LABELS } from "../contract/names.js";
import { listAnswers, listAsks } from "../contract/readiness.js";
import { listOwners, mention } from "./mention.js";
import { persist } from "./persist.js";
import { readIssues } from "./read-issues.js";
import type { Remote } from "./remote.js";
import { addComment, addLabels, MAX_TEXT_CHARS } from "./write.js";

export const ASK_OPENING = "**This needs the owner.**";

/** Holds the issues until a person answers or removes the label, and says why. `details` is anyone's text. */
export async function askOwner(
  remote: Remote,
  issues: readonly number[],
  why: string,
  details?: string,
): Promise<void> {
  for (const number of issues) {
    const at = `${number} --repo ${remote.name}`;
    await persist(remote, async () => {
      await addLabels(remote, number, [LABELS.needsOwner]);
      const [issue] = await readIssues(remote.client, [number]);
      const body = paragraphs([
        `${ASK_OPENING} ${why}`,
        details && fenced(shorten(details, MAX_TEXT_CHARS)),
        `${mention(listOwners(remote))} Answer here, and the lane starts again with your words:`.trim(),
        fenced(`gh issue comment ${at} --body "YOUR ANSWER"`),
        "Or let it try again as it is:",
        fenced(`gh issue edit ${at} --remove-label ${LABELS.needsOwner}`),
      ]);
      const since = issue ? listAnswers(issue, listAsks(issue).at(-1)) : [];
      if (!since.some((comment) => comment.body === body)) await addComment(remote, number, body);
    });
  }
}
