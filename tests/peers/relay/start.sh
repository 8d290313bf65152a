#!/bin/sh
# Usage: start.sh PORT [STATE_DIR]
# Runs the published Agent Relay broker in the foreground, on 127.0.0.1 only. See README.md.
set -eu
port=${1:?usage: start.sh PORT [STATE_DIR]}
here=$(cd "$(dirname "$0")" && pwd)
broker=$here/node_modules/@agent-relay/broker-linux-x64/bin/agent-relay-broker

state=${2:-$(mktemp -d)}
mkdir -p "$state/home" "$state/bin"
state=$(cd "$state" && pwd)
cp "$here/toy-agent" "$state/bin/toy-agent"
chmod +x "$state/bin/toy-agent"
# A spawn request without "cli" defaults to a real coding agent: give the broker a PATH that holds none.
for tool in sh stty sleep curl; do ln -sf "$(command -v "$tool")" "$state/bin/$tool"; done
echo "connection file: $state/.agentworkforce/relay/connection.json" >&2

# Empty environment, so no real workspace key or login is picked up. Telemetry is off, and the
# hosted-service address is replaced by the broker's own port (unused while there is no workspace key).
cd "$state"
exec env -i HOME="$state/home" PATH="$state/bin" TERM=xterm LANG=C.UTF-8 \
  AGENT_RELAY_TELEMETRY_DISABLED=1 DO_NOT_TRACK=1 \
  RELAYCAST_BASE_URL="http://127.0.0.1:$port" RELAY_BASE_URL="http://127.0.0.1:$port" \
  RELAYCAST_WS_URL="ws://127.0.0.1:$port" \
  RELAY_INJECT_RATE_MS="${RELAY_PEER_TYPING_MS:-0}" \
  RELAY_BROKER_API_KEY="${RELAY_PEER_KEY:-br_test_key}" \
  TOY_URL="http://127.0.0.1:$port" TOY_KEY="${RELAY_PEER_KEY:-br_test_key}" \
  "$broker" init --local-only --persist --instance-name peer --api-bind 127.0.0.1 --api-port "$port"
