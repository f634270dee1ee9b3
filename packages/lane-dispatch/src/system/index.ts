export { InputError, RefusalError } from "../errors.js";
export {
  type Change,
  changedFiles,
  commitTree,
  diffText,
  FALLBACK_IDENTITY,
  readBlob,
  resolveCommit,
} from "./commits.js";
export { detachSelf } from "./detach.js";
export { filteredPaths } from "./filters.js";
export { git, GitError, type GitOptions, type GitResult, splitNul, tryGit } from "./git.js";
export { laneHome } from "./lane-home.js";
export { acquireLock, type Lock, lockHolder, tryLock, withLock } from "./lock.js";
export { currentProcess, isAlive, type ProcessId, signalProcess } from "./process-id.js";
export { defaultBranch, findRepositoryRoot, openRepository, type Repository } from "./repository.js";
export { appendRecord, readRecords, readState, writeAtomic, writeState } from "./state.js";
