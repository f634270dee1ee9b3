/** The hash in hex. Node's crypto module loads on first use, since an import would load it for every command. */
export function sha256(data: string | Uint8Array): string {
  return process.getBuiltinModule("node:crypto").hash("sha256", data);
}
