import type { On, PluginOptions } from "claude-code";

export function hookRouting(_on: On, _options: PluginOptions): void {}
