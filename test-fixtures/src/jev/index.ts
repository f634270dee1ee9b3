export type { JevRequest } from "./rules.js";
export { type FakeJev, type JevReply, type JevScript, rawReply, startFakeJev } from "./server.js";
