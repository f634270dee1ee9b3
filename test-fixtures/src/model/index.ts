export * from "./script.js";
export * from "./server.js";
