export { AGENT_NAMES, type AgentEvent, type AgentName } from "./adapter.js";
export type { Failure, FailureKind } from "./failure.js";
export type { Usage } from "./usage.js";
