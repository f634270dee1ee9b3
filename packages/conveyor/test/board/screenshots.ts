// Photographs the board during a real run with scripted writers and a scripted model, for docs/board.png:
//   npx tsx packages/conveyor/test/board/screenshots.ts <folder>
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  createRepository,
  findProgram,
  laneUser,
  planLimitHeaders,
  refusals,
  startModelServer,
  text,
} from "@lane-stack/test-fixtures";
import { scriptCapacity, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { reviewAnswer } from "@lane-stack/test-fixtures/reviewers";
import { chromium } from "playwright-core";

const WORKS = 'echo "export const ready = true;" >> $file';
const RANKS = `printf 'export function rank(hits) {\\n  return hits.toSorted((a, b) => b.score - a.score)%s;\\n}\\n' "$(test -f $file || echo '.slice(1)')" > $file.new; mv $file.new $file`;
const THINKS = "sleep 600";

/** id, title, the file that it owns, what its writer does, dependencies. */
const RUNS: Record<string, Array<[string, string, string, string, string[]]>> = {
  "dark-mode": [["001", "Add a dark theme", "src/theme.js", WORKS, []]],
  search: [
    ["001", "Index products by word", "src/index.js", WORKS, []],
    ["002", "Parse quoted phrases", "src/query.js", WORKS, []],
    ["003", "Rank results by relevance", "src/rank.js", RANKS, ["001", "002"]],
    ["004", "Add the /search endpoint", "src/route.js", THINKS, ["003"]],
    ["005", "Highlight matched words", "src/marks.js", THINKS, ["003"]],
    ["006", "Rebuild the index nightly", ".github/index.yml", `mkdir -p .github; ${WORKS}`, ["001"]],
    ["007", "Show the results page", "src/page.js", WORKS, ["004", "005"]],
    ["008", "Tolerate typing mistakes", "src/fuzzy.js", `${WORKS}; echo x > src/db.js`, ["002"]],
    ["009", "Suggest as you type", "src/suggest.js", WORKS, ["008"]],
  ],
};

function model({ model: name, raw }) {
  if (name === "sonnet") return refusals.throttle(planLimitHeaders(Math.round(Date.now() / 1000) + 8100, "rejected"));
  const rule = raw.includes(".slice(1)") ? { finding: "slice(1) drops the best match.", failCriterion: 1 } : {};
  const answer = reviewAnswer(raw, rule);
  for (const finding of answer.findings) Object.assign(finding, { file: "src/rank.js", line: 2 });
  return { blocks: [text(JSON.stringify(answer))], inputTokens: 21_000, outputTokens: 900 };
}

const root = realpathSync(mkdtempSync(join(tmpdir(), "lane-board-")));
const { lane, laneHome } = laneUser(root, { SCRIPTED_KEY: "made-up" });
const repo = createRepository(join(root, "web-shop"), { "src/db.js": "" });
const server = await startModelServer(model);
const claude = { agent: "claude", base_url: server.url, key_env: "SCRIPTED_KEY", context: 200_000 };
const branches = Object.values(RUNS)
  .flat()
  .map(([, title, file, script]) => `"${title}") file=${file}; ${script};;`);
writeLanesConfig(laneHome, {
  capacity: [
    { ...claude, name: "claude-plan", model: "sonnet", cost: "flat-rate" },
    scriptCapacity(join(root, "writer"), "local-writer", `read -r title\ncase $title in\n${branches.join("\n")}\nesac`),
    { ...claude, name: "paid-api", model: "opus", cost: "metered", price: { in: 2, out: 8 } },
  ],
  roles: {
    implement: { use: ["claude-plan", "local-writer"] },
    review: { use: ["paid-api"], may_spend: ["metered"], max_usd: 50 },
  },
  parallel: 8,
});
for (const [slug, cards] of Object.entries(RUNS)) {
  for (const [id, objective, file, , depends_on] of cards) {
    const card = {
      objective,
      owns_paths: file,
      depends_on,
      verification: `test -s ${file}`,
      acceptance: "No match is lost",
    };
    repo.write({ [`.agents/runs/${slug}/tasks/${id}.json`]: JSON.stringify(card) });
  }
}

await lane(repo.path, "run", "dark-mode", "--merge");
const running = [lane(repo.path, "board", "--port", "0", "--json"), lane(repo.path, "run", "search", "--merge")];
const browser = await chromium.launch({ executablePath: findProgram("chromium") });
try {
  const { url } = JSON.parse((await once(running[0].stdout, "data")).join(""));
  const page = await browser.newPage({ viewport: { width: 1440, height: 800 }, deviceScaleFactor: 1.5 });
  const shoot = (name) => page.screenshot({ path: join(process.argv[2] ?? ".", `${name}.png`), fullPage: true });
  await page.goto(`${url}?run=search`);
  for (const part of ["3 of 9 merged", "2 writing", "1 blocked", "1 needs-approval"]) {
    await page.waitForFunction((wanted) => document.title.includes(wanted), part, { timeout: 120_000 });
  }
  await shoot("board-light");
  await page.emulateMedia({ colorScheme: "dark" });
  await shoot("board");
  await page.goto(`${url}?run=search&card=003&attempt=1`);
  await shoot("card");
  await page.setViewportSize({ width: 390, height: 800 });
  await shoot("card-narrow");
} finally {
  for (const child of running) child.kill();
  await Promise.all([...running, browser.close(), server.close()]);
  rmSync(root, { recursive: true, force: true });
}
