#!/bin/sh
# Usage: start.sh ENVIRONMENT PORT   (0 takes a free port). Stays in the foreground; stop it with SIGTERM.
set -eu
environment=${1:?usage: start.sh ENVIRONMENT PORT}
port=${2:?usage: start.sh ENVIRONMENT PORT}
# No API key or tracing endpoint of the caller's can reach the graphs.
exec env -i LANGSMITH_TRACING=false PYTHONDONTWRITEBYTECODE=1 \
    "$environment/bin/python" "$(dirname "$0")/server.py" "$port"
