export * from "./refusals.js";
export * from "./script.js";
export * from "./server.js";
