import { playScenario, SCENARIOS } from "@lane-stack/test-fixtures/github";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import { test } from "vitest";

// Each scenario asserts its own story, so that the demo fails wherever these do.
for (const scenario of SCENARIOS) test(scenario.title, () => playScenario(scenario, scratchDir()));
