import * as z from "zod";
import { AGENT_NAMES } from "../agents/adapter.js";
import { COSTS, KNOWN_COSTS, SOURCE_AGENTS, SOURCE_TYPES } from "./config-words.js";

const MOST_ENTRIES = 500;

/** One of a few words, in any letter case, with `_` or a space for `-`. */
function word<const Words extends readonly [string, ...string[]]>(words: Words): z.ZodType<Words[number]> {
  const tidy = (value: unknown): unknown =>
    typeof value === "string" ? value.trim().toLowerCase().replace(/[_ ]/g, "-") : value;
  return z.preprocess(tidy, z.enum(words));
}

/** A list, or its only item. */
function list<Item extends z.ZodType>(item: Item): z.ZodType<Array<z.output<Item>>> {
  return z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(item).max(MOST_ENTRIES));
}

/** Token counts as people write them: 200k, 1M, 200_000, 200,000. Prices must be plain numbers: 1,500 could mean 1.5. */
function tokenCount(value: unknown): unknown {
  const parts = typeof value === "string" && /^(\d{1,9}(?:[,_ ]\d{3}){0,2}) ?([km]?)$/i.exec(value.trim());
  if (!parts) return value;
  const [, digits = "", unit = ""] = parts;
  return Number(digits.replace(/\D/g, "")) * ({ k: 1e3, m: 1e6 }[unit.toLowerCase()] ?? 1);
}

const text = z.string().trim().min(1).max(4096);
const name = text.max(200);
const variable = z
  .string()
  .trim()
  .regex(/^[A-Za-z_]\w{0,63}$/, "must be the name of an environment variable, such as MY_API_KEY, and not its value");
const url = z.url({ protocol: /^https?$/, error: "must be an http or https address, such as http://localhost:4000" });
const tokens = z.preprocess(tokenCount, z.int().min(1000).max(100_000_000));
const lanes = z.int().min(1).max(256);
const usd = z.number().min(0).max(1_000_000);
const effort = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z]{1,20}$/, "must be one word, such as high");

const headerName = z.string().regex(/^[\w.-]{1,100}$/, "must be the name of a header, such as X-Team");
const headerValue = z.union(
  [
    z.preprocess(
      (value) => (typeof value === "object" ? value : String(value as string)),
      z.string().regex(/^[ -~]{1,4096}$/),
    ),
    z.strictObject({ env: variable }),
  ],
  { error: "must be one line of ASCII text, or { env: VARIABLE }" },
);

const endpoint = {
  key_env: variable.optional().describe("The variable that holds the API key."),
  bin: text.optional().describe("The agent's program, if the PATH lacks it."),
};

const capacityEntry = z.strictObject({
  name,
  agent: word(AGENT_NAMES),
  model: name.regex(/^[^-]/, "must not start with a hyphen").optional().describe("Required, except for a `command`."),
  run: list(z.string().max(100_000)).optional().describe("For `agent: command`: the program and its arguments."),
  cost: word(COSTS).prefault("unknown").describe("Unknown counts as metered."),
  context: tokens.optional().describe("The window in tokens, such as `200k`. Required, except for a `command`."),
  max_output: tokens
    .optional()
    .describe("The longest reply, in tokens. Unset: a quarter of the window, 32,000 at most."),
  price: z
    .strictObject({ in: usd, out: usd, cached: usd.optional(), cache_write: usd.optional() })
    .optional()
    .describe(
      "USD per million tokens: `in`, `out`, `cached` (unset: `in`) and `cache_write` (unset: 1.25 times `in`).",
    ),
  base_url: url
    .optional()
    .describe("The provider's address. Unset: the agent's maker, with `key_env` or else the saved login."),
  ...endpoint,
  headers: z
    .record(headerName, headerValue)
    .optional()
    .describe("Added to each call. Write a secret as `{ env: VARIABLE }`."),
  login: word(["settings", "bedrock", "vertex", "foundry"])
    .optional()
    .describe("Use the key that the agent's own settings hold for `base_url`, or Claude Code's cloud."),
  allowance: name.optional().describe("Capacity with the same allowance shares one cooldown."),
  parallel: lanes
    .optional()
    .describe("Lanes at once. Further jobs take the next capacity, or queue if that is metered."),
  effort: effort.optional().describe("Reasoning effort, as the agent names it."),
});

const source = z.strictObject({
  name: name.regex(/^[^/]+$/, "must not hold a slash"),
  type: word(SOURCE_TYPES).prefault("litellm"),
  agent: word(SOURCE_AGENTS).prefault("claude"),
  base_url: url,
  ...endpoint,
  context: tokens.optional().describe("The window of models that state none. Unset: 128,000."),
});

const role = z.strictObject({
  use: list(name).describe("Capacity, sources and source/model names, best first."),
  may_spend: list(word(KNOWN_COSTS)).prefault(["free", "flat-rate"]),
  max_usd: usd.optional().describe("The daily limit, which `metered` requires."),
  rank_by: word(["coding", "reasoning", "agentic", "speed"])
    .optional()
    .describe("For litellm-maintainer. Unset: reasoning for plan and review, else coding."),
  effort: effort.optional().describe("For capacity that sets none."),
});

/** YAML 1.1 tools write `on` and `off` as booleans. */
const onOrOff = z.preprocess(
  (value) => (typeof value === "boolean" ? (value ? "on" : "off") : value),
  word(["on", "off"]),
);

export const userConfigShape = z.strictObject({
  version: z.literal(1, "is newer than this Lane Stack understands; upgrade it").optional(),
  capacity: z.array(capacityEntry).max(MOST_ENTRIES).default([]),
  sources: z.array(source).max(20).default([]).describe("LiteLLM proxies."),
  roles: z.record(name, role).default({}).describe("By name, such as `implement` and `review`."),
  parallel: lanes.default(4).describe("Lanes at once."),
  sandbox: onOrOff.prefault("on"),
  env: list(variable).default([]).describe("Further variables that Lanes and checks inherit."),
  allow_model_keys: list(variable)
    .default([])
    .describe("Models' keys that stay real in `copy` files, with no spending limit."),
  notify: z
    .union([text, z.array(text).min(1)], { error: "must be a shell command, or a list of a program and its arguments" })
    .optional()
    .describe("A command to run when a run needs you or ends."),
  notify_desktop: onOrOff.optional().describe("Unset: on."),
  expose: list(text).default([]).describe("Further paths that the sandbox shows, read-only."),
});

export type UserConfig = z.output<typeof userConfigShape>;
export type CapacityEntry = z.output<typeof capacityEntry>;
export type CapacitySource = z.output<typeof source>;
export type Role = z.output<typeof role>;
type WithDefaults<Entry, Key extends keyof Entry> = Omit<Entry, Key> & Partial<Pick<Entry, Key>>;

/** What `lanes.yaml` may hold, as an object. Every key that has a default may be left out. */
export type UserConfigInput = Partial<Omit<UserConfig, "capacity" | "sources" | "roles">> & {
  capacity?: Array<WithDefaults<CapacityEntry, "cost">>;
  sources?: Array<WithDefaults<CapacitySource, "type" | "agent">>;
  roles?: Record<string, WithDefaults<Role, "may_spend">>;
};
