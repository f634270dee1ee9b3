import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import {
  createRepository,
  laneUser,
  planLimitHeaders,
  refusals,
  startModelServer,
  text,
} from "@lane-stack/test-fixtures";
import { scriptCapacity, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { reviewAnswer } from "@lane-stack/test-fixtures/reviewers";
import { forThisTest, needs, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";

const MARKUP = "<img src=x onerror=document.title='run'></title></pre><script>document.title='run'</script>";
const RUN = "поиск & <b>";

/** One model's plan is used up for two and a half hours. The other reviews, at 25 cents a time. */
function model({ model: name, raw }) {
  if (name === "spent-model")
    return refusals.throttle(planLimitHeaders(Math.round(Date.now() / 1000) + 9000, "rejected"));
  const answer = reviewAnswer(raw, raw.includes("+buggy") ? { finding: `It is wrong: ${MARKUP}` } : {});
  for (const finding of answer.findings) finding.file = "b";
  return { blocks: [text(JSON.stringify(answer))], inputTokens: 24_000, outputTokens: 1000 };
}

/** A repository with its board up. The writer runs each card's objective as a shell line. */
async function project() {
  const root = scratchDir();
  const { lane, laneHome } = laneUser(root, { SCRIPTED_KEY: "made-up" });
  const repo = createRepository(join(root, "shop"));
  const writer = scriptCapacity(join(root, "writer"), "writer", 'read -r line; eval "$line"');
  const server = await forThisTest(startModelServer(model));
  const claude = { agent: "claude", base_url: server.url, key_env: "SCRIPTED_KEY", context: 200_000 };
  const spent = { ...claude, name: "spent-plan", model: "spent-model", cost: "flat-rate" };
  const reviewer = { ...claude, name: "reviewer", model: "paid-model", cost: "metered", price: { in: 10, out: 10 } };
  writeLanesConfig(laneHome, {
    capacity: [spent, writer, reviewer],
    roles: {
      implement: { use: ["spent-plan", "writer"] },
      review: { use: ["reviewer"], may_spend: ["metered"], max_usd: 50 },
    },
  });
  const board = lane(repo.path, "board", "--port", "0", "--json");
  onTestFinished(async () => {
    board.kill();
    await board;
  });
  const { url } = JSON.parse((await once(board.stdout, "data")).join(""));
  const addCards = (cards) =>
    repo.write(
      Object.fromEntries(
        Object.entries(cards).map(([id, card]) => [`.agents/runs/${RUN}/tasks/${id}.json`, JSON.stringify(card)]),
      ),
    );
  return { url, board, addCards, lane: (...args) => lane(repo.path, ...args) };
}

test("the board follows a run live, and shows every attempt's evidence as text", async (context) => {
  const executablePath = needs(context, "chromium");
  const { url, board, addCards, lane } = await project();
  const browser = await forThisTest(chromium.launch({ executablePath }));
  const page = await browser.newPage();
  page.setDefaultTimeout(30_000);
  const faults = [];
  page.on("console", (message) => faults.push(message.text())).on("pageerror", (error) => faults.push(error.message));
  const region = (name) => page.getByRole("region", { name });
  await page.goto(url);
  await page.getByText("No runs yet").waitFor();

  addCards({
    first: {
      title: MARKUP.slice(0, 60),
      objective: `echo "${MARKUP}" > a`,
      owns_paths: "a",
      verification: "cat a",
      acceptance: "It is there",
    },
    second: {
      title: "Has a bug",
      objective: "echo buggy >> b",
      owns_paths: "b",
      depends_on: "first",
      verification: "true",
    },
    third: { title: "Waits", objective: "echo c > c", owns_paths: "c", depends_on: "second" },
  });
  expect((await lane("run", RUN, "--merge")).exitCode).toBe(1);
  await region("Merged").getByText(MARKUP.slice(0, 60)).waitFor();
  await region("Needs you").getByText("Has a bug").waitFor();
  await region("Queued").getByText("Waits", { exact: true }).waitFor();
  expect(await region("Capacity").innerText()).toMatch(/spent-plan\s+exhausted[^]*Refills in 2 h/);
  expect(await page.locator(".figures").innerText()).toMatch(/Cost\s+\$0\.75/);
  expect(await region("Dependencies").locator(".edge.depends").count()).toBe(2);

  await region("Dependencies").getByRole("link", { name: "Has a bug" }).click();
  await page.getByRole("link", { name: "Attempt 1" }).click();
  await region("Verdicts").getByText("b:1").waitFor();
  expect(await region("Verdicts").innerText()).toContain(`It is wrong: ${MARKUP}`);
  await page.getByRole("link", { name: "first", exact: true }).click();
  await region("Checks").getByText("cat a").click();
  expect(await region("Checks").locator("pre").innerText()).toBe(MARKUP);
  expect(await region("Diff").locator(".added").innerText()).toContain(`+${MARKUP}`);
  expect(await region("Verdicts").innerText()).toMatch(/pass\s+Criterion 1/);

  await lane("cancel", RUN, "second");
  await page.waitForFunction(() => document.title.includes("cancelled"));
  expect(await region("Checks").locator("pre").isVisible()).toBe(true);
  expect(await page.locator("main img, main script").count()).toBe(0);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  expect(faults).toEqual([]);

  board.kill();
  expect((await board).exitCode).toBe(0);
  await page.getByText("The board has stopped").waitFor();
}, 120_000);

test("the board answers only reads, on loopback, under its own name", async () => {
  const { url, lane, addCards } = await project();
  addCards({ first: { objective: "x", owns_paths: "a" } });
  const statusOf = async (path, options = {}) => {
    const [response] = await once(request(url + path, options).end(), "response");
    return response.resume().statusCode;
  };
  const { port } = new URL(url);
  expect(await statusOf("", { headers: { host: `localhost:${port}` } })).toBe(200);
  for (const host of [`board.example:${port}`, `localhost.example:${port}`])
    expect(await statusOf("", { headers: { host } })).toBe(403);
  for (const method of ["POST", "PUT", "DELETE"]) expect(await statusOf("", { method })).toBe(405);
  for (const path of ["?run=../..", `?run=${encodeURIComponent(RUN)}&card=../x`, ".git/config"])
    expect(await statusOf(path)).toBe(404);
  if (process.platform === "linux") {
    const hexPort = Number(port).toString(16).toUpperCase().padStart(4, "0");
    expect(readFileSync("/proc/net/tcp", "utf8")).toContain(`0100007F:${hexPort} 00000000:0000 0A`);
  }
  expect(await lane("board", "--port", port)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("Choose another"),
  });
  expect((await lane("board", "--port", "web")).exitCode).toBe(2);
});
