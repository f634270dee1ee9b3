import type * as z from "zod";
import { ADAPTERS } from "../agents/adapters/registry.js";
import { closestName } from "@lane-stack/host/user-files";
import type { CapacityEntry, Role, UserConfig } from "./config-schema.js";
import { isProviderVariable, listKeyVariables } from "./model-variables.js";

type ConfigFlaw = [path: PropertyKey[], message: string, remedy: string];

/** The rules of `lanes.yaml` that span more than one key. */
export function checkConfig(config: UserConfig, context: z.RefinementCtx): void {
  const under = (prefix: PropertyKey[], flaws: ConfigFlaw[]): ConfigFlaw[] =>
    flaws.map(([path, ...rest]) => [[...prefix, ...path], ...rest]);
  const flaws = [
    ...config.capacity.flatMap((entry, index) => under(["capacity", index], entryFlaws(entry))),
    ...Object.entries(config.roles).flatMap(([name, role]) => under(["roles", name], roleFlaws(role, config))),
    ...endpointFlaws(config),
    ...inheritedKeys(config),
  ];
  for (const [path, message, remedy] of flaws) context.addIssue({ code: "custom", path, message, params: { remedy } });
}

function entryFlaws(entry: CapacityEntry): ConfigFlaw[] {
  const { name, agent, model, run, context, base_url, key_env, headers } = entry;
  const isCloud = entry.login && entry.login !== "settings";
  const { takesEndpoint, vendor, login } = ADAPTERS[agent];
  const isCommand = agent === "command";
  const rules: Array<[broken: unknown, ...ConfigFlaw]> = [
    [isCommand && !run?.[0], [], `"${name}" has nothing to run.`, "Add run: [/path/to/program]."],
    [!isCommand && run, ["run"], "run is only for agent: command.", "Use bin to name another copy of the agent."],
    [!model && (!isCommand || base_url), [], `"${name}" names no model.`, "Add model."],
    [!isCommand && !context, [], `"${name}" has no context window.`, "Add context, in tokens: context: 200000."],
    [
      !takesEndpoint && (base_url ?? key_env),
      [],
      `${agent} runs only on its own login.`,
      "Remove base_url and key_env.",
    ],
    [
      takesEndpoint && !base_url && (key_env ? !vendor : !login && !isCommand),
      [],
      `"${name}" has no address to call.`,
      "Add the provider's base_url.",
    ],
    [
      entry.login === "settings" && (!base_url || key_env),
      ["login"],
      "The key in an agent's settings is used only for the address that they name.",
      "Give that address as base_url, and no key_env.",
    ],
    [
      isCloud && (agent !== "claude" || base_url || key_env),
      ["login"],
      `login: ${entry.login} is for agent: claude, and takes its address and key from Claude Code's settings.`,
      "Remove login, or base_url and key_env.",
    ],
    [
      headers && !base_url && !key_env,
      ["headers"],
      "Headers cannot be added to the calls of a saved login.",
      "Add base_url or key_env, or remove headers.",
    ],
    [
      agent === "opencode" && !base_url && model?.includes("/") === false,
      ["model"],
      "OpenCode needs the model's provider.",
      "Write provider/model, or add base_url.",
    ],
  ];
  return rules.flatMap(([broken, ...flaw]) => (broken ? [flaw] : []));
}

function roleFlaws({ use, may_spend, max_usd }: Role, { capacity, sources }: UserConfig): ConfigFlaw[] {
  const known = [...capacity, ...sources].map(({ name }) => name);
  const flaws = use.flatMap((name, index): ConfigFlaw[] => {
    if (known.includes(name) || sources.some((source) => name.startsWith(`${source.name}/`))) return [];
    const closest = closestName(name, known);
    const remedy = closest ? `Did you mean "${closest}"?` : "Add it under capacity or sources.";
    return [[["use", index], `No capacity or source is named "${name}".`, remedy]];
  });
  if (use.length === 0) flaws.push([["use"], "The role has no capacity.", "Name some under use."]);
  if (may_spend.includes("metered") && max_usd === undefined)
    flaws.push([["may_spend"], "Metered spending needs a daily limit.", "Add max_usd to the role."]);
  return flaws;
}

function endpointFlaws(config: UserConfig): ConfigFlaw[] {
  const seen = new Set<string>();
  return (["capacity", "sources"] as const).flatMap((section) =>
    config[section].flatMap(({ name, base_url }, index) => {
      const flaws: ConfigFlaw[] = [];
      if (seen.has(name)) flaws.push([[section, index, "name"], `"${name}" is used twice.`, "Rename one of them."]);
      seen.add(name);
      const address = base_url && URL.canParse(base_url) ? new URL(base_url) : undefined;
      if (address && (address.username || address.password || address.search))
        flaws.push([[section, index, "base_url"], "base_url holds a login or a query.", "Name the key with key_env."]);
      return flaws;
    }),
  );
}

function inheritedKeys(config: UserConfig): ConfigFlaw[] {
  const keys = listKeyVariables(config);
  return config.env.flatMap((name, index): ConfigFlaw[] =>
    keys.includes(name) || isProviderVariable(name)
      ? [
          [
            ["env", index],
            `${name} would let a Lane reach a model outside the spend rule.`,
            "Use key_env and base_url.",
          ],
        ]
      : [],
  );
}
