import { sendJson, serveLoopback, writeFiles } from "@lane-stack/test-fixtures";
import { SAVED_LOGINS } from "@lane-stack/test-fixtures/agents";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { factory, writes } from "./factory.js";

test("a run stores one warning about a plan that has never reported its usage", async () => {
  const service = await forThisTest(serveLoopback((_request, _body, response) => sendJson(response, 503, {})));
  // `false` stands in for the agent, so no model is called.
  const capacity = [
    { name: "plan", agent: "grok", model: "chosen", cost: "flat-rate", context: 131_072, bin: "false" },
  ];
  const config = { capacity, roles: { implement: { use: ["plan"] } } };
  const f = factory({ a: writes("a"), b: writes("b") }, { config, policy: { attempts: 1 } });
  f.user.env.LANE_USAGE_URL = service.url;
  for (const [path, login] of Object.entries(SAVED_LOGINS.grok("").files)) {
    writeFiles(f.user.home, { [path]: typeof login === "string" ? login : JSON.stringify(login) });
  }
  const { stderr } = await f.lane("run", "work");
  for (const text of [stderr, f.read(".agents/runs/work/controller/events.jsonl")]) {
    expect(text?.match(/never reported its usage/g)).toHaveLength(1);
  }
});
