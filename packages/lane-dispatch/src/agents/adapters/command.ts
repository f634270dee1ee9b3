import type { Adapter } from "../adapter.js";

/** Any program: the brief arrives on stdin, and stdout is the answer. */
export const command: Adapter = {
  promptTokens: 0,
  reportsUsage: "never",
  takesEndpoint: true,

  launch({ role, model, stateDir, context, readOnly, effort, resume, endpoint }) {
    return {
      args: [],
      env: {
        LANE_ROLE: role,
        LANE_MODEL: model,
        LANE_CONTEXT_TOKENS: String(context),
        LANE_STATE_DIR: stateDir,
        ...(readOnly && { LANE_READ_ONLY: "1" }),
        ...(effort && { LANE_EFFORT: effort }),
        ...(resume && { LANE_RESUME: "1" }),
        ...(endpoint && {
          OPENAI_BASE_URL: `${endpoint.url}/v1`,
          OPENAI_API_KEY: endpoint.token,
          ANTHROPIC_BASE_URL: endpoint.url,
          ANTHROPIC_API_KEY: endpoint.token,
        }),
      },
    };
  },
};
