import { inOrder, OLD_CLAUDE_BIN, text, toolUse } from "@lane-stack/test-fixtures";
import { describe, expect, test } from "vitest";
import { HARD, large, MECHANICAL, RISKY, routingRig, STANDARD, UNSURE } from "./rig.js";

describe("by default", () => {
  test("each turn gets its effort on every step, is shown with its reason, and is logged without its text", async () => {
    const rig = await routingRig({ script: inOrder([toolUse("Bash", { command: "true" })]) });
    const { efforts, toasts } = await rig.talk([MECHANICAL, STANDARD, HARD, UNSURE, RISKY]);

    expect(efforts).toEqual(["low", "low", "medium", "high", "medium", "high"]);
    expect(toasts).toHaveLength(5);
    expect(toasts[0]).toBe("Effort low: mechanical work.");
    expect(toasts[4]).toBe("Effort high: touches production.");
    const routes = await rig.routes();
    expect(routes.map(({ task }) => task)).toEqual(["mechanical", "standard", "hard", "unsure", "risky"]);
    expect(routes[0]).toMatchObject({ v: 1, by: "local", effortBefore: "medium", effort: "low" });
    expect(JSON.stringify(routes)).not.toContain("getUser");
  });

  test.for([undefined, OLD_CLAUDE_BIN])(
    "a short reply is read against the proposal, after a resume too (%#)",
    async (bin) => {
      const script = inOrder([text("Fixed. Shall I commit?")], [text("Shall I drop the table in production?")]);
      const rig = await routingRig({ script, bin });
      expect((await rig.talk([STANDARD, "yes, go ahead"])).efforts).toEqual(["medium", "low"]);
      expect((await rig.talk(["yes, go ahead"], "--continue")).efforts).toEqual(["high"]);
    },
  );
});

describe("the user's choice", () => {
  test("--effort max is never lowered", async () => {
    const { efforts, toasts } = await (await routingRig()).talk([MECHANICAL, STANDARD, RISKY], "--effort", "max");
    expect(efforts).toEqual(["max", "max", "max"]);
    expect(toasts[0]).toBe("Effort stays max: mechanical work, but your choice stands.");
  });

  test.for([
    { settings: { effortLevel: "medium" } },
    { settings: { modelSettings: { "claude-opus-5-6": { effortLevel: "medium" } } } },
    { env: { CLAUDE_CODE_EFFORT_LEVEL: "medium" } },
  ])("the default level stands when it is configured, and only risk raises it: %j", async (setup) => {
    const { efforts } = await (await routingRig(setup)).talk([MECHANICAL, HARD, RISKY]);
    expect(efforts).toEqual(["medium", "medium", "high"]);
  });

  test("is lowered once they opt in", async () => {
    const rig = await routingRig({ options: { routeChosenEffort: true } });
    expect((await rig.talk([MECHANICAL, UNSURE], "--effort", "xhigh")).efforts).toEqual(["low", "xhigh"]);
  });

  test("a cap in the settings holds against risk", async () => {
    const rig = await routingRig({ settings: { maxEffortLevel: "medium" } });
    expect((await rig.talk([RISKY])).efforts).toEqual(["medium"]);
  });
});

describe("the prompt cache", () => {
  const OLDER = ["--model", "claude-opus-4-8"];

  test.for([undefined, OLD_CLAUDE_BIN])(
    "an older model keeps its effort while a large cache is warm (%#)",
    async (bin) => {
      const rig = await routingRig({ script: large(90_000), bin });
      expect((await rig.talk([UNSURE, MECHANICAL, STANDARD], ...OLDER)).efforts).toEqual(["high", "high", "high"]);
      expect((await rig.routes())[1]?.reason).toContain("prompt cache");
      expect((await rig.talk([MECHANICAL], "--continue", ...OLDER)).efforts).toEqual(["high"]);
    },
  );

  test("there a level set while the conversation was small is held, until risk demands more", async () => {
    const rig = await routingRig({ script: large(90_000) });
    const { efforts } = await rig.talk([MECHANICAL, UNSURE, RISKY, MECHANICAL], ...OLDER);
    expect(efforts).toEqual(["low", "low", "high", "high"]);
  });

  test("a cold cache has nothing to lose", async () => {
    const rig = await routingRig({ script: large(0) });
    expect((await rig.talk([UNSURE, MECHANICAL], ...OLDER)).efforts).toEqual(["high", "low"]);
  });

  test("a current model changes freely, unless the betas that allow it are off", async () => {
    const free = await routingRig({ script: large(90_000) });
    expect((await free.talk([STANDARD, MECHANICAL])).efforts).toEqual(["medium", "low"]);
    const bound = await routingRig({ script: large(90_000), env: { CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: "1" } });
    expect((await bound.talk([STANDARD, MECHANICAL, HARD])).efforts).toEqual(["medium", "medium", "medium"]);
  });
});
