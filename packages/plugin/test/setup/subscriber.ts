import { mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CLAUDE_BIN, laneUser, PROJECT_ROOT, writeFiles } from "@lane-stack/test-fixtures";
import { sandboxWorks } from "@lane-stack/test-fixtures/lanes";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";

/**
 * Someone whose only capacity is a Claude subscription. The login is made up, and their `claude` is the real one behind
 * a wrapper that sends everything to `modelUrl`, whatever environment it is started with.
 */
export function subscriber(root: string, modelUrl: string, env: Record<string, string> = {}) {
  // Beside the real binary, so that the sandbox shows both.
  const cache = join(PROJECT_ROOT, "node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const bin = scratchDir(cache);
  const offline = `ANTHROPIC_BASE_URL=${modelUrl} HTTPS_PROXY=${modelUrl} NO_PROXY=127.0.0.1 CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 DISABLE_AUTOUPDATER=1`;
  writeFiles(bin, { claude: `#!/bin/sh\n${offline} exec '${CLAUDE_BIN}' "$@"\n` });

  const user = laneUser(root, { PATH: [bin, process.env.PATH].join(delimiter), ...env });
  const claudeAiOauth = {
    accessToken: "made-up-access-token",
    refreshToken: "made-up-refresh-token",
    expiresAt: Date.now() + 365 * 24 * 60 * 60 * 1000,
    scopes: ["user:inference"],
    subscriptionType: "max",
  };
  writeFiles(user.home, { ".claude/.credentials.json": JSON.stringify({ claudeAiOauth }) });
  if (!sandboxWorks) writeFiles(user.laneHome, { "lanes.yaml": "sandbox: off\n" });
  return { ...user, bin };
}
