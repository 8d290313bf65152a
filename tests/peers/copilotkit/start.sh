#!/bin/sh
# Usage: start.sh PORT   (foreground; PORT 0 picks a free one; prints "READY <url>")
set -eu
port="${1:?usage: start.sh PORT}"
cd "$(dirname "$0")"
if [ ! -f node_modules/.package-lock.json ]; then
  npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier >&2
fi
# A bare environment: no API key or telemetry endpoint can reach the server.
exec env -i PATH="$PATH" COPILOTKIT_TELEMETRY_DISABLED=true DO_NOT_TRACK=1 METADATA_SERVER_DETECTION=none node server.js "$port"
