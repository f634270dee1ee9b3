import * as z from "zod";
import { readBlob } from "../system/commits.js";
import type { Repository } from "../system/repository.js";
import { parseUserText, preparationShape, valueOrThrow } from "../user-files/index.js";
import type { PrepareOptions } from "../workspace/types.js";

const FILE = ".agents/lanes.yaml";

/** `setup` and `copy` as committed at `base`. The file's other keys are the judge's. */
export async function readPreparation(repository: Repository, base: string): Promise<PrepareOptions> {
  const text = await readBlob(repository, base, FILE);
  if (text === undefined) return {};
  return valueOrThrow(parseUserText(text, FILE, z.object(preparationShape), { textKeys: ["setup", "copy"] }));
}
