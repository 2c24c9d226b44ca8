#!/usr/bin/env bash
# The server as grpcurl sees it, which knows the messages by reflection alone. tests/stock/run
# starts this.
set -euo pipefail

readonly ADDRESS=$1
readonly STREAM=sixphase.v1.Analyzer/Stream

# Takes a token, a method or verb, and grpcurl's flags. Prints what it says, also of a failure.
call() {
    local token=$1 method=$2 flags=(-plaintext)
    shift 2
    [[ -z $STOCK_CA ]] || flags=(-cacert "$STOCK_CA")
    [[ -z $token ]] || flags+=(-H "authorization: Bearer $token")
    grpcurl "${flags[@]}" -H 'sixphase-world: grpcurl' "$@" "$ADDRESS" "$method" 2>&1 || true
}

# Takes a pattern that standard input must match.
expect() {
    local output
    output=$(cat)
    if ! [[ $output =~ $1 ]]; then
        echo "expected \"$1\", but got: $output"
        exit 1
    fi
}

oversized_tick() {
    printf '{"profiles": [{"name": "%5000000s"}]}' ''
}

call "$STOCK_TOOLS_TOKEN" list | expect 'sixphase.v1.Analyzer.*sixphase.v1.Inspector'
call "$STOCK_TOOLS_TOKEN" describe | expect 'rpc Stream \( stream .sixphase.v1.Tick \)'
call "$STOCK_TOOLS_TOKEN" grpc.health.v1.Health/Check | expect '"SERVING"'
call "$STOCK_GAME_TOKEN" $STREAM -d '{"sequence": 1} {"sequence": 2}' |
    expect '"sequence": "1".*"sequence": "2"'
call "$STOCK_TOOLS_TOKEN" sixphase.v1.Inspector/ListWorlds -emit-defaults | expect '"worlds"'
call "$STOCK_TOOLS_TOKEN" sixphase.v1.Inspector/GetSession -d '{"world": "none"}' |
    expect 'Code: NotFound'
oversized_tick | call "$STOCK_GAME_TOKEN" $STREAM -d @ |
    expect 'Code: ResourceExhausted.*limit of 4194304 bytes'
call "$STOCK_TOOLS_TOKEN" sixphase.v1.Analyzer/Nothing | expect 'does not include a method'
call "$STOCK_TOOLS_TOKEN" grpc.health.v1.Health/Watch -max-time 2 | expect 'DeadlineExceeded'
if [[ -n $STOCK_GAME_TOKEN ]]; then
    call not-a-token-of-this-server sixphase.v1.Inspector/ListWorlds | expect 'Unauthenticated'
fi
