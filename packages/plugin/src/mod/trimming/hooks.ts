import type { On, PluginOptions } from "claude-code";
import { hookRecall } from "./recall.js";

export function hookTrimming(on: On, _options: PluginOptions): void {
  hookRecall(on);
}
