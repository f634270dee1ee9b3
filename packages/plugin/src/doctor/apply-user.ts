import { type DetectedAgent, loadUserConfig, userConfigPath, userConfigSchema } from "@lane-stack/lane-dispatch";
import { parseUserText, valueOrThrow } from "@lane-stack/lane-dispatch/user-files";
import { addMissingKeys } from "./add-missing-keys.js";
import { proposeCapacity } from "./propose-capacity.js";
import { PROFILE_PATH, readRoutingProfile } from "./routing-profile.js";

const HEADER = `What Lanes may run on and spend. No repository can change this file.
A role uses free and flat-rate capacity only, unless you give it may_spend and max_usd.`;

/** Writes the user's capacity if they have listed none. A list that they have is theirs. Returns what was done. */
export async function applyUserConfig(
  agents: readonly DetectedAgent[],
  root: string | undefined,
  env: NodeJS.ProcessEnv,
): Promise<string[]> {
  const file = userConfigPath(env);
  const config = await loadUserConfig(env);
  const profile = root === undefined ? undefined : readRoutingProfile(root);
  const { capacity, roles, notes } = proposeCapacity(agents, profile);

  if (config.capacity.length > 0 || config.sources.length > 0) {
    const unlisted = capacity.filter(
      ({ agent, model }) =>
        !config.capacity.some((entry) => entry.agent === agent && (!profile || entry.model === model)),
    );
    return [
      `Kept your ${file} as it is.`,
      ...unlisted.map((entry) => `You could add to its capacity and roles: ${JSON.stringify(entry)}`),
    ];
  }
  if (capacity.length === 0) return [`Wrote no ${file}, since no agent is logged in.`];

  addMissingKeys(file, { capacity, roles }, HEADER, (text) =>
    valueOrThrow(parseUserText(text, file, userConfigSchema)),
  );
  return [
    `Wrote ${file} with ${capacity.map(({ name, cost }) => `${name} (${cost})`).join(", ")}.`,
    ...(profile ? [`Took the order of agents from ${PROFILE_PATH}.`] : []),
    ...notes,
  ];
}
