/** Names that are promised to users, and that the commands and the mod must agree on. */
export const PLUGIN_NAME = "lane-stack";
export const MARKETPLACE_NAME = "claude-lane-stack";
export const PLUGIN_ID = `${PLUGIN_NAME}@${MARKETPLACE_NAME}`;
export const PM_AGENT = "dev-orchestrator";
