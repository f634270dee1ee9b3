export { InputError, RefusalError } from "./errors.js";
