#!/bin/sh
# Builds Lane Stack and installs it. Run it again to upgrade; `./install.sh --uninstall` removes it.
set -eu
cd "$(dirname "$0")"

for program in node npx git; do
  command -v "$program" >/dev/null || { echo "install.sh needs $program on the PATH (Node 20.19 or later, and git)." >&2; exit 1; }
done

lane=packages/plugin/dist/lane.js
case "${1:-}" in
  --uninstall | uninstall)
    shift
    [ -f "$lane" ] || node scripts/build.mjs --shipped-only
    exec node "$lane" uninstall "$@"
    ;;
  -h | --help)
    echo "Usage: ./install.sh [--marketplace <git URL>]   build, then install or upgrade"
    echo "       ./install.sh --uninstall                 remove the commands and the plugin, keeping your data"
    ;;
  *)
    node scripts/build.mjs --shipped-only
    exec node "$lane" install "$@"
    ;;
esac
