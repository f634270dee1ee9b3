import type { On, PluginOptions } from "claude-code";

export function hookFactory(_on: On, _options: PluginOptions): void {}
