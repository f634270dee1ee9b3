import { spawn } from "node:child_process";
import type { IncomingMessage } from "node:http";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { GIT_ENV } from "./bare-repository.js";
import { closedRefs } from "./merging.js";
import { type Account, demand, mayWrite } from "./model.js";
import type { Site } from "./site.js";

/** Answers a fetch or a push with git's own HTTP backend, under the caller's permissions and the rulesets. */
export async function serveGit(
  site: Site,
  caller: Account,
  { method, headers }: IncomingMessage,
  url: URL,
  body: Buffer,
): Promise<{ type: string; body: Buffer }> {
  const isPush = url.href.endsWith("git-receive-pack");
  if (isPush) demand(caller, "contents");
  const env = {
    ...GIT_ENV,
    GIT_PROJECT_ROOT: dirname(site.repository.path),
    GIT_HTTP_EXPORT_ALL: "1",
    GIT_PROTOCOL: String(headers["git-protocol"] ?? ""),
    PATH_INFO: url.pathname.replace(`/${site.owner}`, ""),
    QUERY_STRING: url.search.slice(1),
    REQUEST_METHOD: method,
    CONTENT_TYPE: headers["content-type"],
    CONTENT_LENGTH: String(body.length),
    HTTP_CONTENT_ENCODING: headers["content-encoding"],
    CLOSED_REFS: closedRefs(site, caller).join(" "),
    NO_WORKFLOWS: mayWrite(caller, "workflows") ? "" : "1",
  };
  const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
  backend.stdin.on("error", () => {}).end(body);
  const output = await buffer(backend.stdout);
  if (isPush && method === "POST") {
    site.repository.forgetTips();
    site.followBranches();
  }
  const end = output.indexOf("\r\n\r\n");
  return {
    type: /content-type: (.*)/i.exec(output.subarray(0, end).toString())?.[1] ?? "text/plain",
    body: output.subarray(end + 4),
  };
}
