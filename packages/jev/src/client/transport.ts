export interface HttpReply {
  status: number;
  /** Names in lower case. */
  headers: Record<string, string>;
  text: string;
}

/** Sends one request. The client keeps its own deadline, so `timeoutMs` only frees the connection. */
export type Transport = (
  url: string,
  init: { method: "POST"; headers: Record<string, string>; body: string; timeoutMs: number },
) => Promise<HttpReply>;

// Declared here because a sandbox that passes its own transport has no `fetch`.
declare function fetch(
  url: string,
  init: object,
): Promise<{ status: number; headers: Iterable<[string, string]>; text(): Promise<string> }>;

/** The transport for any runtime that has `fetch`. */
export const fetchTransport: Transport = async (url, { timeoutMs, ...init }) => {
  const response = await fetch(url, { ...init, redirect: "manual", signal: AbortSignal.timeout(timeoutMs) });
  return { status: response.status, headers: Object.fromEntries(response.headers), text: await response.text() };
};
