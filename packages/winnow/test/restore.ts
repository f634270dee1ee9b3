import { type Archive, findStubs, recall } from "@lane-stack/winnow";

/** Replaces each stub with what the recall tool returns for it, following its pages. */
export async function restore(archive: Archive, shown: string): Promise<string> {
  let text = "";
  let end = 0;
  for (const { index, length } of findStubs(shown)) {
    const recalled = await recall(archive, { id: shown.slice(index, index + length) });
    if (recalled.isError) throw new Error(recalled.text);
    text += shown.slice(end, index) + (await restore(archive, recalled.text));
    end = index + length;
  }
  return text + shown.slice(end);
}
