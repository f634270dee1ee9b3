export { describeDuration, estimateTokens, parseJson, readFrontMatter, redact } from "@lane-stack/jev";
export { InputError, RefusalError } from "./errors.js";
export {
  copyGitIndex,
  hasCode,
  isFolder,
  isInside,
  listFolder,
  removeTree,
  unlessMissing,
  writeIfChanged,
} from "./files.js";
export { readBundle, writeBundle } from "./git/bundles.js";
export { commitFiles, gitVersion, ignoredFiles, trackedFiles } from "./git/checkout.js";
export {
  type Change,
  changedFiles,
  listKnownAdditions,
  commitTree,
  diffText,
  readBlob,
  resolveCommit,
} from "./git/commits.js";
export { countChangedLines, readCommitObjects, writeFlatTree } from "./git/commit-objects.js";
export { currentBranch, fileStatus, listWorktrees, pushTarget } from "./git/checkouts.js";
export {
  findChanges,
  findCommits,
  type FoundCommit,
  readObjectChanges,
  readObjectsAt,
  readRenames,
} from "./git/find-commits.js";
export { diskUsage } from "./storage/disk-usage.js";
export { interruptibly, wasCtrlC } from "./process/interrupts.js";
export { applyFilters } from "./filters/apply-filters.js";
export { isOld, onceADay } from "./storage/pruning.js";
export { makeScratchFolder, removeOldScratchFolders } from "./storage/scratch.js";
export { findFilteredContents, removeUnusedContents } from "./filters/contents.js";
export { filteredFiles, mayFilterMerge } from "./filters/rules.js";
export { readGitConfig } from "./git/config.js";
export { type Links, readLinks, readRuleFiles } from "./git/links.js";
export { askGit, git, GitError, type GitOptions, type GitResult, OLDEST_GIT, splitNul, tryGit } from "./git/git.js";
export { readFilesAt } from "./git/read-files.js";
export {
  branchTip,
  deleteRefs,
  isAncestor,
  isOnBranch,
  listBranchTips,
  listRefs,
  mergeBase,
  peekBranch,
  readRef,
  renameRef,
  setRef,
} from "./git/refs.js";
export {
  chooseDefaultBranch,
  defaultBranch,
  findRepositoryRoot,
  listRefTargets,
  openRepository,
  type Repository,
} from "./git/repository.js";
export { editFiles, restorePaths, undoPaths } from "./git/restore-paths.js";
export { fetchFromServer, type GitServer, isShallow, pushToServer, readOriginUrl } from "./git/transfer.js";
export {
  isContained,
  listEntries,
  listFiles,
  listFileVersions,
  mergeTrees,
  missingCommits,
  resolveTree,
  writeBlob,
} from "./git/trees.js";
export { createFetch, type HttpReply, sendRequest, unproxiedHosts } from "./http.js";
export { homePath, laneHome, userHome } from "./storage/lane-home.js";
export { localDay, utcDay } from "./local-day.js";
export { debugLog } from "./log.js";
export { detachSelf } from "./process/detach.js";
export { LineSplitter } from "./process/lines.js";
export { openBrowser } from "./browser/open-browser.js";
export { currentProcess, isAlive, type ProcessId, sendSignal } from "./process/process-id.js";
export { findProgram, pathFolders } from "./process/program.js";
export { type ProgramResult, runProgram } from "./process/run-program.js";
export { endStrays, MARK_VARIABLE } from "./process/strays.js";
export { awakeNow } from "./process/awake-clock.js";
export { type Ending, type Launch, type Supervision, supervise } from "./process/supervise.js";
export { Tail } from "./process/tail.js";
export { SETUP_TIMEOUT_MS, userCommand } from "./process/user-command.js";
export { CONVENTION_FILES, listImports } from "./project/conventions.js";
export { detectProjects, detectSetup } from "./project/detect-projects.js";
export { findNetworkFailure } from "./project/network-failure.js";
export { acquireAnyLock, acquireLock, type Lock, lockHolder, tryLock, untilFree, withLock } from "./storage/lock.js";
export {
  appendRecord,
  trimLog,
  readCache,
  readRecords,
  readState,
  type StoredSchema,
  writeAtomic,
  writeState,
} from "./storage/state.js";
export {
  countNoun,
  CUT_MARK,
  escapeHtml,
  escapeMarkdown,
  fitText,
  limitLines,
  listSome,
  oneLine,
  paragraphs,
  shorten,
  splitDiff,
} from "./text.js";
export { sha256 } from "./sha256.js";
export { withinTime } from "./time-limit.js";
