import {
  type CapacityEntry,
  type DetectedAgent,
  detectAgents,
  loadUserConfig,
  requireSandbox,
} from "@lane-stack/lane-dispatch";
import { INSTALL_CLAUDE } from "../setup/claude-code.js";
import { isOlder } from "../versions.js";
import { type Finding, ok, warning } from "./finding.js";

/** The installed agents, each started as a Lane, unless the config or the sandbox is broken: those have their own findings. */
export async function startAgents(env: NodeJS.ProcessEnv): Promise<DetectedAgent[]> {
  const config = await loadUserConfig(env).catch(() => undefined);
  const canStart =
    config?.sandbox === "off" ||
    (await requireSandbox(env).then(
      () => true,
      () => false,
    ));
  return detectAgents(env, canStart ? config : undefined);
}

export function examineAgents(agents: readonly DetectedAgent[]): Finding[] {
  const hasClaude = agents.some(({ agent }) => agent === "claude");
  const missing = warning("claude", "it is not on the PATH, so there is no `lane pm` and no mod", INSTALL_CLAUDE);
  return [...(hasClaude ? [] : [missing]), ...agents.map((agent) => examineProgram(agent) ?? examineLogin(agent))];
}

/** All that must change before a role runs on capacity that is not known to be paid for. */
export function allowSpending({ name, agent, cost, login, base_url }: CapacityEntry, role: string): string {
  const isBeyondRelay = !base_url && (login !== undefined || agent === "opencode" || agent === "agy");
  if (isBeyondRelay) {
    return `if you are not billed for ${name} by the token, give it \`cost: flat-rate\`. No daily limit can be held on it, so otherwise allow each job with: lane dispatch --may-spend metered`;
  }
  const ifPlan = cost === "unknown" ? `if ${name} is a plan, give it \`cost: flat-rate\`. Otherwise, ` : "";
  return `${ifPlan}give ${name} its \`price: { in: 3, out: 15 }\` (your model's USD per million tokens), and the ${role} role \`may_spend: [free, flat-rate, metered]\` and \`max_usd: 10\` (your daily limit).`;
}

function examineProgram({ agent, version, release, failure }: DetectedAgent): Finding | undefined {
  const update = `Update it${release ? `: npm install -g ${release.npm}@latest` : "."}`;
  if (version && release && isOlder(version, release.oldest))
    return warning(agent, `${version} is older than ${release.oldest}, the oldest that is known to work`, update);
  if (!failure) return undefined;
  const remedy = `If it needs a file that the sandbox hides, list that under \`expose\` in your lanes.yaml. If not: ${update}`;
  return warning(agent, `it does not start as a Lane: ${failure}`, remedy);
}

function examineLogin(detected: DetectedAgent): Finding {
  const { agent, version = "of unknown version", login, provider, doubt, keyEnv, suggested } = detected;
  if (doubt) return warning(agent, `${version}, ${doubt.message}`, doubt.remedy);
  if (login === "none") return warning(agent, `${version}, not logged in`, `Run \`${agent}\` and log in.`);
  const allow =
    suggested &&
    `To allow it, in the lanes.yaml that lane doctor --apply writes: ${allowSpending(suggested, "implement")}`;
  const choose = `Choose a model in ${agent}, or list it under capacity in your lanes.yaml with its model and cost.`;
  switch (login) {
    case "subscription": {
      const kept = keyEnv ? `; ${keyEnv} is kept from its Lanes` : "";
      const proviso = detected.isUsageHidden ? " if its extra usage is off, which Lane Stack cannot see" : "";
      const message = `${version}, on a subscription${provider ? ` at ${provider}` : ""}: flat-rate${proviso}${kept}`;
      return suggested ? ok(agent, message) : warning(agent, `${message}, but its model cannot be told`, choose);
    }
    case "key": {
      const nameKey = agent === "claude" ? "Put the key in ANTHROPIC_API_KEY, then run: lane doctor --apply" : choose;
      const message = `${version}, on ${provider ?? "an API key"}: metered, so not used unless you allow it`;
      return warning(agent, message, allow ?? nameKey);
    }
    case "unknown":
      return warning(
        agent,
        `${version}, with a login${provider ? ` at ${provider}` : ""} whose cost cannot be told: counted as metered`,
        allow ?? choose,
      );
  }
}
