import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { type LoopbackServer, serveLoopback } from "../loopback.js";

export const LITELLM_KEY = "sk-made-up-master-key";

/** The proxy imports this package for single sign-on, which is never used, and conda-forge does not have it. */
const SSO_STAND_IN = {
  "fastapi_sso/__init__.py": "",
  "fastapi_sso/sso/__init__.py": "",
  "fastapi_sso/sso/base.py":
    "from pydantic import BaseModel\nclass OpenID(BaseModel): pass\nDiscoveryDocument = dict\n",
  "fastapi_sso/sso/microsoft.py": "class MicrosoftSSO: pass\n",
};

export interface LiteLlmOptions {
  bin: string;
  /** A scratch folder. */
  root: string;
  /** The scripted server behind every model. */
  upstream: { url: string };
  /** By the proxy's name for it: the upstream model, and the `model_info`. */
  models: Array<{ name: string; upstreamModel: string; info?: object }>;
  fallbacks?: Record<string, string[]>;
}

/** The real LiteLLM proxy, with no database, on loopback. */
export async function startLiteLlm({
  bin,
  root,
  upstream,
  models,
  fallbacks = {},
}: LiteLlmOptions): Promise<LoopbackServer> {
  const config = {
    model_list: models.map(({ name, upstreamModel, info = {} }) => ({
      model_name: name,
      litellm_params: { model: `hosted_vllm/${upstreamModel}`, api_base: `${upstream.url}/v1`, api_key: "made-up" },
      model_info: info,
    })),
    router_settings: { num_retries: 0, fallbacks: Object.entries(fallbacks).map(([name, to]) => ({ [name]: to })) },
    litellm_settings: { drop_params: true, telemetry: false },
    general_settings: { master_key: LITELLM_KEY },
  };
  for (const [path, content] of Object.entries({ ...SSO_STAND_IN, "config.yaml": JSON.stringify(config) })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  const { url, close: freePort } = await serveLoopback(() => undefined);
  await freePort();

  const args = ["--config", "config.yaml", "--host", "127.0.0.1", "--port", new URL(url).port, "--telemetry", "False"];
  const env = { HOME: root, PATH: "/usr/bin:/bin", PYTHONPATH: root, LITELLM_LOCAL_MODEL_COST_MAP: "True" };
  const proxy = execa(bin, args, { cwd: root, env, extendEnv: false, stdin: "ignore", reject: false });
  const isUp = (): Promise<boolean> =>
    fetch(`${url}/health/liveliness`).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await isUp())) {
    if (proxy.exitCode !== null || proxy.signalCode) throw new Error(`LiteLLM did not start: ${(await proxy).stderr}`);
    await sleep(200);
  }
  return {
    url,
    async close() {
      proxy.kill("SIGKILL");
      await proxy;
    },
  };
}
