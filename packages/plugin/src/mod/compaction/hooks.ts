import type { On, PluginOptions } from "claude-code";

export function hookCompaction(_on: On, _options: PluginOptions): void {}
