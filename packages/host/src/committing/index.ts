// Commits as the user's own git would make them: in the repository's convention, through their hook, and signed.
export { type CommitRules, readCommitRules } from "./commit-rules.js";
export { type Description, listMessages, wordMessage } from "./message.js";
export { type MessageHook, openMessageHook } from "./message-hook.js";
export { makeCommit } from "./make-commit.js";
export { signCommit } from "./sign-commit.js";
export { runUnattended } from "./unattended.js";
