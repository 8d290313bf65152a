#!/bin/sh
# Usage: start.sh PORT   (foreground; PORT 0 picks a free one; prints "READY <url>")
set -eu
port="${1:?usage: start.sh PORT}"
cd "$(dirname "$0")"
if [ ! -f node_modules/.package-lock.json ]; then
  npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier >&2
fi
# A bare environment: no API key or telemetry endpoint can reach the server.
exec env -i PATH="$PATH" PEER_DELAY_MS="${PEER_DELAY_MS:-15}" node server.js "$port"
