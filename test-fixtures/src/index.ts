export * from "./claude-rig.js";
export * from "./lane-cli.js";
export * from "./loopback.js";
export * from "./model/index.js";
export * from "./paths.js";
export * from "./programs.js";
export * from "./repository.js";
