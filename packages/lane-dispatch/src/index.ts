export { InputError, RefusalError } from "./errors.js";
export * from "./agents/index.js";
export * from "./capacity/index.js";
