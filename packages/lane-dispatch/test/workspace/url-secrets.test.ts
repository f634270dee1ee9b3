import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { factory } from "../factory.js";

const HEX = "9f8e7d6c5b4a39281706f5e4d3c2b1a0";
const UUID = "3f2b8c1d-7a4e-4b9f-a6d0-5c1e9f7b2a48";

/** The names of the lines of `.env` whose text in `written` keeps a file off a branch. */
async function findBlocked(env: Record<string, string>, written: Record<string, string>) {
  const { repo, workspace } = factory({ files: { ".gitignore": ".env\n" } });
  const lines = Object.entries(env).map(([name, url]) => `${name}=${url}\r\n`);
  repo.write({ ".env": lines.join("") });
  const tree = await workspace();
  const files = Object.keys(written);
  for (const name of files) writeFileSync(join(tree.path, name), written[name] ?? "");
  return (await tree.findSecretFiles({ copy: [".env"], folder: tree.path, files })).sort();
}

test("a secret inside a URL is found, with the URL or without it", async () => {
  const cases = {
    ALERTS: ["https://chat.example/services/T01AB/B02CD/<>", "mAd3UpQx7ZkLw9RtYb2NvC5h"],
    DEPLOY_HOOK: ['"https://ci.example/build_hooks/<>"', "64b7f0c2a9d1e83f5a6c7b90"],
    ZAP: ["https://hooks.example/hooks/catch/482913/<>/", "3kq9z7x"],
    HEARTBEAT: ["https://monitor.example/<> # nightly", UUID],
    CHAIN: ["'https://node.example/v3/<>'", HEX.replace("9", "1")],
    BOT: ["https://bots.example/bot<>/sendMessage", "123456789:AAmadeupmadeupmadeupmadeupmadeup12"],
    FEED: ["https://data.example/feed?format=json&access_token=<>#top", "q7zk29xw4m"],
    WEATHER: ["https://data.example/now?appid=<>", HEX.replace("9", "2")],
    BLOB: ["https://files.example/a?sv=2024-01-01&sig=k9Zq%2Bw7Xm%2F2pLr8%3D", "k9Zq+w7Xm/2pLr8="],
    REPOSITORY: ["https://<>@git.example/me/app.git", HEX.replace("9", "3")],
    MIRROR: ["https://<>:x-oauth-basic@git.example/me/app.git", HEX.replace("9", "4")],
    SENTRY_DSN: ["https://<>@o123.ingest.example/456", HEX.replace("9", "5")],
  };
  const entries = Object.entries(cases).map(([name, [url = "", secret = ""]]) => ({
    name,
    url: url.replace("<>", secret),
    secret,
  }));
  const env = Object.fromEntries(entries.map(({ name, url }) => [name, url]));
  // A token of seven characters could be any word, so it is known only with its path.
  const alone = entries.filter(({ name }) => name !== "ZAP").map(({ name, secret }) => [`${name}-alone`, secret]);
  const written = { ...env, ...Object.fromEntries(alone) };
  expect(await findBlocked(env, written)).toEqual(Object.keys(written).sort());
});

test("a URL with no secret holds nothing up", async () => {
  const env = {
    API: "https://api.example.com/v1/customers?page_size=100&sort_key=created_at&api-version=2024-02-15-preview",
    DATABASE_URL: "postgres://application_readonly@localhost:5432/shop_development?sslmode=disable",
    DATABASE_DSN: "postgres://localhost/shop",
    ORIGIN: "ssh://git@git.example/me/app.git",
    PINNED: `https://code.example/me/webhooks/archive/${HEX}01234567.tar.gz`,
    AUTHORITY: `https://login.example/${UUID}/v2.0?client_id=${UUID}`,
    SHEET: "https://docs.example/spreadsheets/d/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/edit",
    SHIPPING: `https://ship.example/accounts/${HEX}`,
    SOAP: "https://erp.example/services/GetCustomerAccountDetailsV2",
    ASSET: "https://cdn.example/npm/bootstrap@5.3.0/dist/app-2024-01-15-release.min.js",
    STRIPE_WEBHOOK_URL: "http://localhost:3000/api/stripe",
    PUBLIC_WEBHOOK_URL: "https://shop.example/api/v1/webhooks/stripe",
    TEMPLATE: "https://data.example/feed?token=${FEED_TOKEN}&key=your-api-key-here",
  };
  expect(await findBlocked(env, env)).toEqual([]);
});
