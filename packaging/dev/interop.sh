# shellcheck shell=bash
# ./dev interop: starts the peers, and runs the tests under tests/interop against them.

# note_peer NAME: the one that has just been started.
note_peer() {
    peer_pids+=($!)
    echo $! >"$build_dir/peer-$1.pid"
}

stop_peers() {
    kill "${peer_pids[@]}" 2>/dev/null || true
    wait "${peer_pids[@]}" 2>/dev/null || true
}

# start_peer NAME KEY: an empty key asks for none. Port 0 takes any that is free.
start_peer() {
    local log=$build_dir/peer-$1.log
    : >"$log"
    PEER_API_KEY=$2 PEER_LLM_PORT=0 PEER_AGUI_PORT=0 \
        "$build_dir/node/tests/peers/langgraph/start.sh" 0 >>"$log" 2>&1 &
    note_peer "$1"
}

start_adk_peer() {
    local log=$build_dir/peer-adk.log copy=$build_dir/node/tests/peers/adk
    install_node_packages tests/peers/adk
    rm -rf "$copy/agents"
    cp -r "$root/tests/peers/adk/agents" "$copy"
    : >"$log"
    PEER_DELAY_MS=3 "$copy/start.sh" 0 >>"$log" 2>&1 &
    note_peer adk
}

# start_node_peer NAME: the one in tests/peers/NAME.
start_node_peer() {
    local log=$build_dir/peer-$1.log
    install_node_packages "tests/peers/$1"
    : >"$log"
    PEER_DELAY_MS=3 "$build_dir/node/tests/peers/$1/start.sh" 0 >>"$log" 2>&1 &
    note_peer "$1"
}

start_python_peer() {
    local log=$build_dir/peer-python.log folder=tests/peers/langgraph-python
    install_conda_packages "$folder"
    : >"$log"
    "$root/$folder/start.sh" "$build_dir/conda/$folder" 0 >>"$log" 2>&1 &
    note_peer python
}

await_peer() {
    local log=$build_dir/peer-$1.log deadline=$((SECONDS + 180))
    until grep -q '^READY ' "$log"; do
        if ! kill -0 "$(<"$build_dir/peer-$1.pid")" 2>/dev/null || ((SECONDS > deadline)); then
            cat "$log" >&2
            fail "the $1 peer did not start."
        fi
        sleep 0.2
    done
}

# peer_url NAME LABEL
peer_url() {
    sed -n "s/^$2 //p" "$build_dir/peer-$1.log"
}

interop() {
    require_node
    build sightglass-cli interop_tests
    install_node_packages tests/peers/acp
    install_node_packages tests/peers/ag-ui
    install_node_packages tests/peers/langgraph
    install_node_packages tests/peers/relay

    local key=interop-key
    peer_pids=()
    trap stop_peers EXIT
    start_node_peer ai-sdk
    start_node_peer copilotkit
    start_peer open ""
    start_peer locked "$key"
    start_adk_peer
    start_node_peer a2a
    start_python_peer
    await_peer a2a
    await_peer adk
    await_peer python
    await_peer open
    await_peer locked
    await_peer ai-sdk
    await_peer copilotkit
    SIGHTGLASS_PEER_URL=$(peer_url open READY) \
        SIGHTGLASS_PEER_AGUI_URL=$(peer_url open AG-UI) \
        SIGHTGLASS_LOCKED_PEER_URL=$(peer_url locked READY) \
        SIGHTGLASS_LOCKED_PEER_AGUI_URL=$(peer_url locked AG-UI) \
        SIGHTGLASS_LOCKED_PEER_KEY=$key \
        SIGHTGLASS_PYTHON_PEER_URL=$(peer_url python READY) \
        SIGHTGLASS_A2A_PEER_URL=$(peer_url a2a READY) \
        SIGHTGLASS_ADK_PEER_URL=$(peer_url adk READY) \
        SIGHTGLASS_REFERENCE_CLIENT=$build_dir/node/tests/peers/ag-ui/compare.mjs \
        SIGHTGLASS_AI_SDK_PEER_URL=$(peer_url ai-sdk READY) \
        SIGHTGLASS_AI_SDK_CLIENT=$build_dir/node/tests/peers/ai-sdk/compare.js \
        SIGHTGLASS_COPILOTKIT_PEER_URL=$(peer_url copilotkit READY) \
        SIGHTGLASS_FRONT_END=$build_dir/node/tests/peers/langgraph/front-end.mjs \
        SIGHTGLASS_ACP_PEER=$build_dir/node/tests/peers/acp/agent.js \
        SIGHTGLASS_RELAY_PEER=$build_dir/node/tests/peers/relay/start.sh \
        run_ctest --parallel "$jobs" --label-regex interop "$@"
}
