import { sha256 } from "@lane-stack/host";

/** A short hash, by which a later reconcile sees that the value has not changed. */
export function fingerprint(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(0, 16);
}
