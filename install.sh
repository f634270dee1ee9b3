#!/bin/sh
# Builds Lane Stack and installs it. Run it again to upgrade; `./install.sh --uninstall` removes it.
set -eu
clone=$(dirname "$0")

for program in node npx git; do
  command -v "$program" >/dev/null || { echo "install.sh needs $program on the PATH (Node 20.19 or later, and git)." >&2; exit 1; }
done

node -e 'const [major, minor] = process.versions.node.split(".").map(Number); process.exit(major * 100 + minor >= 2019 ? 0 : 1)' ||
  { echo "Node $(node --version) is too old. Install Node 20.19 or later, and run this again." >&2; exit 1; }

lane=$clone/packages/plugin/dist/lane.js
case "${1:-}" in
  --uninstall | uninstall)
    shift
    [ -f "$lane" ] || node "$clone/scripts/build.mjs" --shipped-only
    exec node "$lane" uninstall "$@"
    ;;
  -h | --help)
    echo "Usage: ./install.sh [--marketplace <git URL>]   build, then install or upgrade"
    echo "       ./install.sh --uninstall                 remove the commands and the plugin, keeping your data"
    ;;
  *)
    node "$clone/scripts/build.mjs" --shipped-only
    exec node "$lane" install "$@"
    ;;
esac
