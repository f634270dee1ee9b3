// Loading the YAML library and all of zod takes longer than the rest of a refusal, and a third of a whole job. So the
// parsed settings are cached beside the file's exact text, and those libraries load only when that text is new.
import { readFileSync, statSync } from "node:fs";
import {
  homePath,
  readCache,
  readRuleFiles,
  type Repository,
  type StoredSchema,
  unlessMissing,
  userHome,
  writeState,
} from "@lane-stack/host";
import { POLICY_PATH, PROJECT_FOLDER } from "@lane-stack/host/layout";
import * as z from "zod/mini";
import { AGENT_NAMES } from "../agents/adapter.js";
import type { UserConfig } from "./config-schema.js";
import { COSTS, KNOWN_COSTS, SOURCE_AGENTS, SOURCE_TYPES } from "./config-words.js";

const VERSION = 1;
const MAX_REMEMBERED_BYTES = 64 * 1024;

const cacheSchema = z.object({ build: z.string(), source: z.string(), value: z.unknown() });
const texts = z.array(z.string());
const projectSetup = z.looseObject({ setup: z.optional(z.string()), copy: z.optional(texts) });
type ProjectSetup = z.output<typeof projectSetup>;

/** The outline of a config that passed the full schema. Loose, so that a key added there is never dropped here. */
const checkedConfig = z.looseObject({
  capacity: z.array(z.looseObject({ name: z.string(), agent: z.enum(AGENT_NAMES), cost: z.enum(COSTS) })),
  sources: z.array(
    z.looseObject({ name: z.string(), type: z.enum(SOURCE_TYPES), agent: z.enum(SOURCE_AGENTS), base_url: z.string() }),
  ),
  roles: z.record(z.string(), z.looseObject({ use: texts, may_spend: z.array(z.enum(KNOWN_COSTS)) })),
  parallel: z.number(),
  sandbox: z.enum(["on", "off"]),
  env: texts,
  allow_model_keys: texts,
  expose: texts,
});

export async function readUserConfig(env: NodeJS.ProcessEnv): Promise<UserConfig> {
  const path = homePath(env, "config");
  const source = (): string | undefined => {
    const stats = unlessMissing(() => statSync(path));
    const isSmallFile = stats?.isFile() && stats.size <= MAX_REMEMBERED_BYTES;
    return isSmallFile ? [userHome(env), path, readFileSync(path, "latin1")].join("\n") : undefined;
  };
  return remembered(env, "user", checkedConfig, source, async () =>
    (await import("./user-config.js")).loadUserConfig(env),
  );
}

/** `setup` and `copy` as committed at `base`. The file's other keys are the judge's. */
export async function readPreparation(
  env: NodeJS.ProcessEnv,
  repository: Repository,
  base: string,
): Promise<ProjectSetup> {
  const { files } = await readRuleFiles(repository.root, base, [POLICY_PATH], PROJECT_FOLDER);
  const text = files.get(POLICY_PATH)?.toString();
  if (text === undefined) return {};
  const parse = async (): Promise<ProjectSetup> =>
    (await import("@lane-stack/host/user-files")).parsePreparation(text, POLICY_PATH);
  return remembered(env, "project", projectSetup, () => text, parse);
}

/** What `parse` gave for this source and this build of ours. A source that changes meanwhile is not remembered. */
async function remembered<Value>(
  env: NodeJS.ProcessEnv,
  name: string,
  schema: StoredSchema<Value>,
  readSource: () => string | undefined,
  parse: () => Promise<Value>,
): Promise<Value> {
  const path = homePath(env, "cache", `${name}-settings-${VERSION}.json`);
  const build = `${import.meta.filename} ${statSync(import.meta.filename).ctimeMs}`;
  const source = readSource();
  const known = readCache(path, VERSION, cacheSchema);
  const cached = known?.build === build && known.source === source ? schema.safeParse(known.value) : undefined;
  if (cached?.success) return cached.data;
  const value = await parse();
  if (source !== undefined && source === readSource())
    writeState(path, VERSION, { build, source, value }, { durable: false });
  return value;
}
