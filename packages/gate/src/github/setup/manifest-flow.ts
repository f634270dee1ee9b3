import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { escapeHtml, hasCode, homePath, readState, RefusalError, sha256, writeState } from "@lane-stack/host";
import * as z from "zod";
import { createClient } from "../api/client.js";
import type { Checkout } from "../api/remote.js";
import { type Guide, waitFor } from "./guide.js";

export interface Registration {
  /** As in "the gate App". */
  title: string;
  /** GitHub's page that takes the manifest. */
  page: string;
  manifest: object;
  /** GitHub gives the key once, so this is called before anything else. */
  keep(app: z.output<typeof madeApp>): void;
  nextPage(slug: string): string;
}

const PENDING_VERSION = 1;
const pendingSchema = z.object({ port: z.number(), state: z.string() });
const madeApp = z.object({ id: z.number(), slug: z.string(), pem: z.string() });

/**
 * Makes a GitHub App through the manifest flow, and resolves with its id. The port and the state are stored, so that
 * after an interruption a reload of the browser's tab still hands over the App that was made.
 */
export async function registerApp(checkout: Checkout, guide: Guide, registration: Registration): Promise<number> {
  const { title, page, manifest } = registration;
  const subject = sha256(JSON.stringify(manifest)).slice(0, 16);
  const pendingFile = homePath(checkout.env, "github", `pending-${subject}.json`);
  const pending = readState(pendingFile, PENDING_VERSION, pendingSchema);
  const state = pending?.state ?? randomBytes(24).toString("hex");
  // The exchange takes no token.
  const client = createClient({ ...checkout, token: async () => "" });
  let id: number | undefined;

  const answer = async (url: URL, response: ServerResponse): Promise<void> => {
    if (url.searchParams.get("state") !== state)
      return send(response, 403, "This address is not of this set-up. Open the one that the terminal shows.");
    const code = url.searchParams.get("code");
    if (!code) {
      const whole = JSON.stringify({ ...manifest, redirect_url: `${origin()}/made` });
      return send(response, 200, `Next, GitHub asks you to confirm ${title}.`, form(`${page}?state=${state}`, whole));
    }
    const app = await client.read("POST /app-manifests/{code}/conversions", { code }, madeApp);
    registration.keep(app);
    response.once("close", () => (id = app.id));
    response.writeHead(302, { location: registration.nextPage(app.slug) }).end();
    if (response.destroyed) id = app.id;
  };
  const server = createServer((request, response) => {
    answer(URL.parse(request.url ?? "", origin()) ?? new URL(origin()), response).catch((error: unknown) => {
      const message = `${(error as Error).message} Reload the page to try again.`;
      guide.say(message);
      send(response, 502, message);
    });
  });
  const port = (): number => (server.address() as AddressInfo).port;
  const origin = (): string => `http://127.0.0.1:${port()}`;

  await once(server.listen(pending?.port ?? 0, "127.0.0.1"), "listening").catch((cause: unknown) => {
    if (!hasCode(cause, "EADDRINUSE")) throw cause;
    throw new RefusalError(
      `Another \`lane gate init\` is waiting on port ${pending?.port}. End it, or if there is none, delete ${pendingFile}.`,
      { cause },
    );
  });
  try {
    writeState(pendingFile, PENDING_VERSION, { port: port(), state }, { mode: 0o600 });
    const start = `${origin()}/?state=${state}`;
    if (pending)
      guide.say(
        `If you confirmed ${title} last time, reload that tab. After an hour, delete the App on GitHub and make it anew.`,
      );
    guide.say(`Create ${title}: ${start}`);
    if (checkout.env.SSH_CONNECTION) guide.say(`Forward the port first: ssh -L ${port()}:127.0.0.1:${port()} …`);
    if (!pending) guide.open(start);
    await waitFor(`${title} to be created`, () => id !== undefined);
    rmSync(pendingFile, { force: true });
    return id ?? 0;
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

function form(action: string, manifest: string): string {
  return `<form method="post" action="${escapeHtml(action)}"><input type="hidden" name="manifest" value="${escapeHtml(manifest)}"><button autofocus>Go on to GitHub</button></form>`;
}

function send(response: ServerResponse, status: number, text: string, html = ""): void {
  response
    .writeHead(status, {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
      "cache-control": "no-store",
    })
    .end(`<!doctype html><html lang="en"><title>lane gate init</title><p>${escapeHtml(text)}</p>${html}</html>`);
}
