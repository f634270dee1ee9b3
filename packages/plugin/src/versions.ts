/** Before this version of Claude Code, a resume brings back what a mod's compaction removed, and doubles what it kept. */
export const OLDEST_KEEPING_VERSION = "2.1.347";

/** Whether one dotted version comes before another. By hand, since a collator's first use costs several milliseconds. */
export function isOlder(version: string, than: string): boolean {
  return rank(version) < rank(than);
}

function rank(version: string): number {
  const [major = 0, minor = 0, patch = 0] = version.split(".", 3).map((part) => parseInt(part, 10));
  return (major * 1e5 + minor) * 1e5 + patch;
}
