import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["@lane-stack/source", "node"] } },
  test: {
    include: ["packages/*/test/**/*.test.ts", "test-fixtures/test/**/*.test.ts", "test/**/*.test.ts"],
    // Tests start real processes and assert no timings, so these only catch a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Most files wait on child processes, so one worker a core would leave the cores idle.
    maxWorkers: 3,
  },
});
