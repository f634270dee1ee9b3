import { sha256 } from "@lane-stack/host";
import * as z from "zod";
import { GitHubError, unless } from "../api/client.js";
import { asApp, type Installation, readInstallation } from "../api/identity.js";
import { type AppRole, hasKey, listMadeApps, saveKey } from "../api/keys.js";
import type { Checkout } from "../api/remote.js";
import type { AppSettings } from "../../policy/github-settings.js";
import { APPLY, type Fault } from "./claims.js";
import { type Guide, waitFor } from "./guide.js";
import { registerApp } from "./manifest-flow.js";

export const ROLES = ["gate", "lanes"] as const;
export const APP_NAMES = { gate: "the gate App", lanes: "the Lanes' App" } as const;

/** What each App must be able to write. */
export const APP_WRITES: Record<AppRole, readonly string[]> = {
  gate: ["actions", "checks", "contents", "issues", "pull_requests", "statuses", "workflows"],
  lanes: ["contents", "pull_requests"],
};

export type AppState = { id: number } & (
  | { state: "no-key" | "not-installed" }
  | { state: "installed"; installation: Installation }
);

const MAX_NAME_CHARS = 34;
const PURPOSES = {
  gate: "Posts lanes/gate and merges what has passed.",
  lanes: "Pushes the Lanes' branches and opens their pull requests.",
};

export async function readApp(checkout: Checkout, role: AppRole, id: number): Promise<AppState> {
  if (!hasKey(role, id, checkout.env)) return { id, state: "no-key" };
  const installation = await readInstallation(asApp(role, id, checkout)).catch(unless(404));
  return installation ? { id, state: "installed", installation } : { id, state: "not-installed" };
}

/** The App that an earlier run made for this repository, unless it has been deleted since. */
export async function findMadeApp(
  checkout: Checkout,
  role: AppRole,
): Promise<{ id: number; slug: string } | undefined> {
  for (const id of listMadeApps(role, checkout)) {
    const slug = await readSlug(checkout, role, id).catch((error: unknown) =>
      // A wrong clock gives 401 too, and must not lead to a second App.
      error instanceof GitHubError && /'(?:iat|exp)'/.test(error.message)
        ? Promise.reject(error)
        : unless(401, 404)(error),
    );
    if (slug) return { id, slug };
  }
  return undefined;
}

export function appFault(role: AppRole, app: AppState, named: AppSettings | undefined): Fault {
  if (app.state === "no-key")
    return new GitHubError("Its permissions can be read only with its key, which is not on this machine.");
  if (app.state !== "installed") return `It is not installed on this repository. ${APPLY}`;
  const { id, permissions } = app.installation;
  const missing = APP_WRITES[role].filter((name) => permissions[name] !== "write");
  if (missing.length > 0)
    return `It cannot write ${missing.join(", ")}. Grant that in the App's settings, then accept the change in its installation.`;
  if (app.installation.suspended_at) return "It is suspended. Lift that in its installation.";
  return (named?.installation ?? id) !== id && "It was installed anew. Run `lane gate init`, and merge what it writes.";
}

/** Leads the user through making the App, if there is none, and through installing it. */
export async function provideApp(
  checkout: Checkout,
  role: AppRole,
  app: AppState | undefined,
  isOrganisation: boolean,
  guide: Guide,
): Promise<void> {
  if (app && app.state !== "not-installed") return;
  const id =
    app?.id ??
    (await registerApp(checkout, guide, {
      title: APP_NAMES[role],
      page: `${accountSettings(checkout, isOrganisation)}/apps/new`,
      manifest: describeApp(checkout, role, isOrganisation),
      keep: (made) => saveKey(role, made.id, made.pem, checkout),
      nextPage: (slug) => installationPage(checkout, slug),
    }));
  const page = installationPage(checkout, await readSlug(checkout, role, id));
  guide.say(`Install ${APP_NAMES[role]}. Choose "Only select repositories", then ${checkout.name}: ${page}`);
  // After making an App, the browser is there already.
  if (app) guide.open(page);
  await waitFor(
    `${APP_NAMES[role]} to be installed`,
    async () => (await readApp(checkout, role, id)).state === "installed",
  );
}

export function accountSettings({ address }: Checkout, isOrganisation: boolean): string {
  return `${address.serverUrl}${isOrganisation ? `/organizations/${address.owner}` : ""}/settings`;
}

function describeApp({ address, name }: Checkout, role: AppRole, isOrganisation: boolean): object {
  const url = `${address.serverUrl}/${name}`;
  // A name must be unique on all of GitHub. As it is the same each time, GitHub itself refuses a second App.
  const ending = `-${role}-${sha256(name.toLowerCase()).slice(0, 6)}`;
  const start = address.repo.replace(/^(?:\W|github|gist)+/i, "") || "repo";
  return {
    name: start.slice(0, MAX_NAME_CHARS - ending.length) + ending,
    description: PURPOSES[role],
    url,
    public: false,
    hook_attributes: { url, active: false },
    default_permissions: {
      ...Object.fromEntries(APP_WRITES[role].map((what) => [what, "write"])),
      ...(role === "gate" && isOrganisation && { members: "read", merge_queues: "write" }),
    },
  };
}

/** GitHub Enterprise Server, whose API lies below a path, has the page under another name. */
function installationPage({ address }: Checkout, slug: string): string {
  const folder = address.apiUrl.endsWith("/api/v3") ? "github-apps" : "apps";
  return `${address.serverUrl}/${folder}/${encodeURIComponent(slug)}/installations/new`;
}

async function readSlug(checkout: Checkout, role: AppRole, id: number): Promise<string> {
  return (await asApp(role, id, checkout).read("GET /app", {}, z.object({ slug: z.string() }))).slug;
}
