import type { On, PluginOptions } from "claude-code";

export function hookTrimming(_on: On, _options: PluginOptions): void {}
