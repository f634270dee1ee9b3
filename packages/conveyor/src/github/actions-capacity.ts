import { mkdirSync, writeFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { maskInActions } from "@lane-stack/gate/github";
import { homePath, InputError, sha256 } from "@lane-stack/host";
import { loadUserConfig, planJob, type UserConfig } from "@lane-stack/lane-dispatch";

export interface JobCapacity {
  env: NodeJS.ProcessEnv;
  config: UserConfig;
  /** The largest part of a role's daily cap that this job has spent. */
  spentShare(this: void): Promise<number>;
  /** When each capacity that this job found spent refills, under a name that may be public. */
  listRefills(this: void): Promise<Record<string, string>>;
}

/**
 * The capacity of an Actions job: the `lanes.yaml` in the owner's secret, with each daily cap cut to the share that
 * the gate has reserved for this job. `home` is an empty folder, outside the checkout. It knows no cooldown, so
 * capacity that is among earlier jobs' `refills` is left out: finding a plan spent can itself cost a billed call.
 */
export async function capacityFromSecret(
  given: NodeJS.ProcessEnv,
  home: string,
  { share, refills }: { share: number; refills: Record<string, string> },
): Promise<JobCapacity> {
  if (!given.LANES_CAPACITY)
    throw new InputError(
      "The secret LANES_CAPACITY is not set in the environment lanes-work. Give it the text of a lanes.yaml.",
    );
  const keys = parseEnv(given.LANES_KEYS ?? "") as Record<string, string>;
  maskInActions(given, Object.values(keys));
  const env = { ...given, ...keys, LANE_HOME: home };
  mkdirSync(home, { recursive: true });
  writeFileSync(homePath(env, "config"), given.LANES_CAPACITY, { mode: 0o600 });
  const whole = await loadUserConfig(env);
  if (whole.sandbox === "off")
    throw new InputError(
      "LANES_CAPACITY turns the sandbox off, which would let a pull request's code write its own verdict. Remove that line.",
    );
  const roles = Object.entries(whole.roles);
  // A changed secret is new capacity.
  const nameInPublic = (name: string): string =>
    sha256(JSON.stringify([name, given.LANES_CAPACITY, given.LANES_KEYS])).slice(0, 12);
  const cut = roles.map(([name, role]) => {
    const unspent = role.use.filter((entry) => !Object.hasOwn(refills, nameInPublic(entry)));
    // With nothing else to use, the gate holds the jobs themselves back.
    const use = unspent.length > 0 ? unspent : role.use;
    return [name, { ...role, use, ...(role.max_usd !== undefined && { max_usd: role.max_usd * share }) }];
  });
  writeFileSync(homePath(env, "config"), JSON.stringify({ ...whole, roles: Object.fromEntries(cut) as object }));
  const config = await loadUserConfig(env);
  return {
    env,
    config,
    async listRefills() {
      const plans = await Promise.all(roles.map(([role]) => planJob(config, { role }, env)));
      const spent = plans.flatMap(({ ruledOut }) => ruledOut).filter(({ kind }) => kind === "exhausted");
      return Object.fromEntries(spent.flatMap(({ name, retryAt }) => (retryAt ? [[nameInPublic(name), retryAt]] : [])));
    },
    async spentShare() {
      const shares = roles.map(async ([role, { max_usd }]) =>
        max_usd ? ((await planJob(config, { role }, env)).budget?.usedUsd ?? 0) / max_usd : 0,
      );
      return Math.max(0, ...(await Promise.all(shares)));
    },
  };
}
