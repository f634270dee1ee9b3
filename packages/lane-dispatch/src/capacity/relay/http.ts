import type { Dispatcher } from "undici";
import { unproxiedHosts } from "../lane-environment.js";

export type Reply = Dispatcher.ResponseData;

interface Request {
  method: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

const dispatchers = new WeakMap<NodeJS.ProcessEnv, Dispatcher>();

/** One request through the user's HTTP proxy, if any. It follows no redirect, which could take a key elsewhere. */
export async function send(url: string, options: Request, env: NodeJS.ProcessEnv): Promise<Reply> {
  const { default: undici } = await import("undici");
  const dispatcher =
    dispatchers.get(env) ??
    new undici.EnvHttpProxyAgent({
      httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? "",
      httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? "",
      noProxy: unproxiedHosts(env),
      // A model may think for many minutes. The job's own timeouts end a stalled call.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  dispatchers.set(env, dispatcher);
  return undici.request(url, { ...options, dispatcher });
}

/** Joins a path to a base URL that may or may not end in the API's version, as providers' docs give both. */
export function apiUrl(baseUrl: string, path: string): string {
  const { origin, pathname } = new URL(baseUrl);
  const base = pathname.split("/").filter(Boolean);
  // OpenAI's convention is that the base holds the version, whatever the provider calls it: /v4, /v1beta/openai.
  const isOpenAi = path.startsWith("/v1/chat/") || path.startsWith("/v1/responses");
  if (isOpenAi && base.length > 0) return `${origin}/${base.join("/")}${path.slice("/v1".length)}`;
  if (/^v1(?:beta)?$/.test(base.at(-1) ?? "")) base.pop();
  return [origin, ...base].join("/") + path;
}
