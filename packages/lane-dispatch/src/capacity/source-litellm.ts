import { sendRequest } from "@lane-stack/host";
import * as z from "zod";
import type { CapacityOffer } from "./capacity.js";
import type { CapacitySource } from "../config/config-schema.js";
import { COSTS, type Cost } from "../config/config-words.js";
import { apiUrl } from "./api-url.js";
import { costBasis, optional, sourceCapacity } from "./source-listing.js";

const TIMEOUT_MS = 4000;

const modelInfo = z.object({
  data: z.array(
    z.object({
      model_name: z.string(),
      model_info: z.looseObject({
        id: optional(z.string()),
        mode: optional(z.string()),
        cost_basis: optional(z.string()),
        litellm_maintainer_subscription_list_price: z.unknown().optional(),
        roles: optional(z.array(z.string())),
        max_input_tokens: optional(z.int().positive()),
        max_output_tokens: optional(z.int().positive()),
      }),
    }),
  ),
});

type Deployment = z.output<typeof modelInfo>["data"][number]["model_info"];

/** The models of a LiteLLM proxy, cheapest kind first. It never asks for `/health`, which calls every model. */
export async function readLiteLlm(
  source: CapacitySource,
  key: string | undefined,
  env: NodeJS.ProcessEnv,
): Promise<CapacityOffer[]> {
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const reply = await sendRequest(apiUrl(source.base_url, "/model/info"), { method: "GET", headers, signal }, env);
  const body = await reply.body.text();
  if (reply.statusCode !== 200) {
    const isKeyRefused = reply.statusCode === 401 || body.includes("no_db_connection");
    const message = `/model/info answered ${reply.statusCode}${isKeyRefused ? "; check key_env" : ""}`;
    throw Object.assign(new Error(message), { status: reply.statusCode });
  }
  const groups = new Map<string, Deployment[]>();
  for (const { model_name, model_info } of modelInfo.parse(JSON.parse(body)).data) {
    const canChat = ["chat", "responses"].includes(model_info.mode ?? "chat");
    if (canChat && !model_name.includes("*")) groups.set(model_name, [...(groups.get(model_name) ?? []), model_info]);
  }
  return [...groups]
    .map(([model, deployments]) => offer(source, model, deployments))
    .sort((a, b) => COSTS.indexOf(a.capacity.cost) - COSTS.indexOf(b.capacity.cost));
}

/** The proxy may pick any deployment of a name, so the dearest and the smallest count. */
function offer(source: CapacitySource, model: string, deployments: Deployment[]): CapacityOffer {
  const worst = (
    pick: (...values: number[]) => number,
    of: (one: Deployment) => number | undefined,
  ): number | undefined => {
    const values = deployments.flatMap((one) => of(one) || []);
    return values.length === deployments.length ? pick(...values) : undefined;
  };
  const perMillion = (of: (one: Deployment) => number | undefined): number | undefined => {
    const perToken = worst(Math.max, of);
    return perToken && Number((perToken * 1e6).toPrecision(12));
  };
  const input = perMillion((one) => dearestRate(one, "input_cost_per_token"));
  const output = perMillion((one) => dearestRate(one, "output_cost_per_token", "output_cost_per_reasoning_token"));
  const cached = perMillion((one) => dearestRate(one, "cache_read_input_token_cost"));
  const written = perMillion((one) => dearestRate(one, "cache_creation_input_token_cost"));
  const costs = deployments.map(costOfDeployment);
  return {
    capacity: {
      ...sourceCapacity(
        source,
        model,
        worst(Math.min, (one) => one.max_input_tokens),
      ),
      cost: COSTS.findLast((cost) => costs.includes(cost)) ?? "unknown",
      maxOutput: worst(Math.min, (one) => one.max_output_tokens),
      price: input && output ? { in: input, out: output, cached, cache_write: written } : undefined,
      deployments: deployments.flatMap(({ id }) => id ?? []),
    },
    roles: deployments[0]?.roles,
  };
}

/** The highest of these rates, also in tiers such as `<rate>_above_200k_tokens` if the window reaches them. */
function dearestRate(deployment: Deployment, ...names: string[]): number {
  const rates = Object.entries(deployment).flatMap(([field, rate]) => {
    const [, name = field, thousands = "0"] = /^(.+)_above_(\d+)k_tokens$/.exec(field) ?? [];
    const isReached = Number(thousands) * 1000 < (deployment.max_input_tokens ?? Infinity);
    // The proxy's YAML reader takes `3e-7` for text, and passes it on so.
    return (names.includes(name) && isReached && Number(rate)) || [];
  });
  return Math.max(0, ...rates);
}

function costOfDeployment(deployment: Deployment): Cost {
  if (deployment.cost_basis) return costBasis(deployment.cost_basis);
  if (deployment.litellm_maintainer_subscription_list_price) return "flat-rate";
  return dearestRate(deployment, "input_cost_per_token") ? "metered" : "unknown";
}
