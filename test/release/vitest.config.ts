import { defineConfig } from "vitest/config";

// Apart from `npm test`, since these install from the npm registry and from the last commit.
export default defineConfig({
  test: {
    include: ["test/release/*.release.ts"],
    testTimeout: 400_000,
    hookTimeout: 120_000,
    maxConcurrency: 3,
    // Each file waits for its installs, so they run side by side.
    maxWorkers: 3,
  },
});
