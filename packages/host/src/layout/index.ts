// The folders, shared files and refs of Lane Stack. Nothing here imports Node, so the mod shares it.
export * from "./home.js";
export * from "./project.js";
export * from "./refs.js";
export * from "./tool-output.js";
