import { join } from "node:path";
import type { LaunchRequest } from "../agents/adapter.js";
import type { Failure } from "../agents/failure.js";
import { ADAPTERS } from "../agents/adapters/registry.js";
import { LentCopy } from "../agents/lent-copies.js";
import { LentLogin } from "../agents/lent-login.js";
import { queryPlanAt, type WatchedPlan } from "../agents/plans.js";
import { secretsIn } from "../agents/saved-login.js";
import { parseFields } from "../agents/fields.js";
import { newestLog, readStateFile } from "../agents/state-folder.js";
import type { Access } from "../capacity/access.js";
import type { Capacity } from "../capacity/capacity.js";
import type { LaneJob } from "./lane.js";
import { onEachTick } from "./ticks.js";
import type { Patience } from "../relay/patience.js";
import type { Meter } from "../relay/meter.js";
import type { LimitTerms } from "../relay/spend-limit.js";

const GOOGLE_CREDENTIALS = "google-credentials.json";

export const AWAITS_REFRESH: Failure = {
  kind: "outage",
  message: "The login has run out, and another Lane is to refresh it.",
};

/** How a running Lane gets to its model. */
export interface ModelConnection {
  endpoint?: LaunchRequest["endpoint"];
  env: Record<string, string>;
  /** Counts every call. Without it, only the agent's own word is known. */
  meter?: Meter;
  /** The subscription that the calls draw on, if its maker reports its usage. */
  plan?: WatchedPlan;
  /** Whether a failure with these words can come of another Lane's holding the refresh token. */
  lackedRefresh?(message: string): boolean;
  close(): Promise<void>;
}

export interface ConnectionRequest {
  capacity: Capacity;
  job: LaneJob;
  /** The connection adds its own to this list. */
  secrets: string[];
  limit?: LimitTerms;
  patience: Patience;
  stopped: AbortSignal;
  stop(this: void, failure: Failure): void;
}

export async function connectThroughRelay(
  access: Extract<Access, { via: "relay" }>,
  request: ConnectionRequest,
): Promise<ModelConnection> {
  const [{ startRelay }, { Upstream }, { Meter }, { SpendLimit }] = await Promise.all([
    import("../relay/relay.js"),
    import("../relay/upstream.js"),
    import("../relay/meter.js"),
    import("../relay/spend-limit.js"),
  ]);
  const meter = new Meter();
  const upstream = new Upstream(request.capacity, access, request.job.env, request.patience);
  const relay = await startRelay({
    upstream,
    meter,
    limit: request.limit && new SpendLimit(request.limit, access.baseUrl),
    patience: request.patience,
    stopped: request.stopped,
    stop: request.stop,
  });
  request.secrets.push(relay.token, ...(access.key ? [access.key] : []), ...Object.values(access.secretHeaders));
  const query = access.key ? queryPlanAt(access.baseUrl, access.key) : undefined;
  const plan = query && { id: query.token, query: () => query };
  return { endpoint: relay, env: {}, meter, plan, close: () => relay.close() };
}

/** The agent calls a cloud itself, as the user. */
export async function connectToCloud(
  { cloud }: Extract<Access, { via: "cloud" }>,
  { job, secrets }: ConnectionRequest,
): Promise<ModelConnection> {
  const { findCloudLogin } = await import("../agents/cloud-login.js");
  const { env, googleCredentials } = await findCloudLogin(cloud, job.env);
  secrets.push(...Object.entries(env).flatMap(([name, value]) => (/TOKEN|KEY/.test(name) ? value : [])));
  if (!googleCredentials) return { env, close: async () => undefined };
  const { refresh_token, client_secret, private_key } = parseFields(googleCredentials) ?? {};
  secrets.push(...secretsIn([refresh_token, client_secret, ...String(private_key).split("\n")]));
  const copy = LentCopy.at(job.env, job.stateDir, GOOGLE_CREDENTIALS);
  copy.write(googleCredentials);
  return {
    env: { ...env, GOOGLE_APPLICATION_CREDENTIALS: join(job.stateDir, GOOGLE_CREDENTIALS) },
    close: async () => copy.end(),
  };
}

/** The agent calls its maker itself, with the saved login and no key. */
export async function connectWithLogin({ capacity, job, secrets, stop }: ConnectionRequest): Promise<ModelConnection> {
  const { env, stateDir } = job;
  const { login, log } = ADAPTERS[capacity.agent];
  if (!login) return { env: {}, close: async () => undefined };
  const token = login.tokenEnv && env[login.tokenEnv];
  const isSandboxed = job.config.sandbox !== "off";
  const lent = token ? undefined : new LentLogin({ login, model: capacity.model, env, stateDir, isSandboxed, secrets });
  const onWait = (until: number): void => job.onLoginWait?.(AWAITS_REFRESH.message, until);
  await lent?.start(job.signal, onWait).catch((error: unknown) => {
    lent.end();
    throw error;
  });
  if (token) secrets.push(token);

  // A resumed job's log still holds the limit that ended the run before.
  const earlier = log && newestLog(stateDir, log.folder);
  let seen = earlier;
  const check = (): void => {
    const newest = log && newestLog(stateDir, log.folder);
    if (!newest || (newest.path === seen?.path && newest.size === seen.size)) return;
    seen = newest;
    const text = readStateFile(stateDir, newest.path, newest.path === earlier?.path ? earlier.size : 0) ?? "";
    const failure = text.split("\n").map(log.read).findLast(Boolean);
    if (failure) stop(failure);
  };
  const endWatch = onEachTick(() => {
    check();
    try {
      lent?.sync();
    } catch {
      // The next round tries again.
    }
  });

  return {
    env: login.tokenEnv && token ? { [login.tokenEnv]: token } : {},
    plan: lent?.findPlan(),
    lackedRefresh: (message) => lent?.lackedRefresh(message) ?? false,
    async close() {
      endWatch();
      check();
      lent?.end();
    },
  };
}
