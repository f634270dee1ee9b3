/** How the system's resolver and sockets, and so npm, pip, cargo, curl and git, say that there is no network. */
const NO_NETWORK =
  /\bE(?:AI_AGAIN|NOTFOUND|NETUNREACH)\b|could(?: not|n't) resolve host|temporary failure in name resolution|network is unreachable/i;
/** A bare "connection refused" may be about a local database, so only a package manager's own words for it count. */
const NO_REGISTRY =
  /npm (?:error|ERR!) code E(?:CONNREFUSED|CONNRESET|TIMEDOUT|50[234])\b|ERR_PNPM_META_FETCH_FAIL|trouble with your network connection|connection broken by|spurious network error|error sending request for url|Get "http.*dial tcp/;

/** The line of an install's output that says that it could not reach the network or its registry. */
export function findNetworkFailure(output: string): string | undefined {
  return output.split("\n").findLast((line) => NO_NETWORK.test(line) || NO_REGISTRY.test(line));
}
