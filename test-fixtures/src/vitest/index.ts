export * from "./needs.js";
export * from "./scratch.js";
