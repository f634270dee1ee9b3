import { memoryArchive, trim as trimResult } from "@lane-stack/winnow";

/** The mod's call with default options; only the storage differs. */
export async function trim(result) {
  return (await trimResult(result, { archive: memoryArchive() })).text;
}
