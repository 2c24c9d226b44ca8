# shellcheck shell=bash disable=SC2154 # tests/stock/harness.sh sets $work and $port
# Runs the binding's tests and its example under each runtime. $work/results gets a line for each.

readonly TESTS=$OUT/bin/Sixphase.Tests/release/Sixphase.Tests.dll
readonly EXAMPLE=$OUT/bin/GameLoop/release/GameLoop.dll
readonly INCLUDE=client/sdk/include

# Runs the rest in a subshell as the test $1. It is not the condition of an `if`, where a command
# that failed would not end it.
check() {
    local status
    set +e
    (
        set -e
        "${@:2}"
    ) >"$work/output" 2>&1
    status=$?
    set -e
    if ((status == 0)); then
        echo "passed $1" >>"$work/results"
    else
        echo "FAILED $1" | tee -a "$work/results"
        cat "$work/output"
    fi
}

sum_up() {
    awk '{ count[$1]++ }
        END { printf "%d passed, %d failed\n", count["passed"], count["FAILED"]
              exit count["FAILED"] > 0 }' "$work/results"
}

list_header() {
    gcc -E "$INCLUDE/sixphase.h" | python3 tests/csharp/header.py |
        gcc -x c -I"$INCLUDE" -o "$work/header" -
    "$work/header" >"$work/header.txt"
}

check_windows_layout() {
    awk -f tests/csharp/layout_asserts.awk "$work/header.txt" |
        x86_64-w64-mingw32-gcc -x c -I"$INCLUDE" -fsyntax-only -
}

start_protected_server() {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=sixphase.test \
        -addext subjectAltName=DNS:sixphase.test -keyout "$work/key.pem" -out "$work/cert.pem" \
        2>/dev/null
    echo "game tests $1" >"$work/tokens"
    start_server --tls-cert "$work/cert.pem" --tls-key "$work/key.pem" --tokens "$work/tokens"
}

run_unit_tests() {
    local token runtime
    list_header
    check "the same layout on Windows" check_windows_layout
    token=$(openssl rand -hex 16)
    start_protected_server "$token"
    for runtime in "${RUNTIMES[@]}"; do
        if ! TEST_FOLDER=$work TEST_ADDRESS=127.0.0.1:$port TEST_TOKEN=$token \
            timeout 300 "$runtime" "$TESTS" >"$work/output"; then
            echo "Under $runtime:"
            grep -q '^FAILED ' "$work/output" || echo "FAILED to run to the end" >>"$work/output"
            grep -v '^passed ' "$work/output"
        fi
        grep -E '^(passed|FAILED) ' "$work/output" >>"$work/results"
    done
    stop_server
}

check_example_in_process() {
    timeout 60 "$1" "$EXAMPLE" 2>&1 | diff "$work/expected" -
}

# Hits need no round trip, so they are those in process. The feet's answers come later. A client that
# lost its server would say so, and fail this.
check_example_on_server() {
    timeout 60 "$1" "$EXAMPLE" "127.0.0.1:$port" 2>&1 | tee "$work/played"
    diff <(grep jab "$work/expected") <(grep -vE 'footstep:|^walk:|^feet:' "$work/played")
    diff <(grep -o 'footstep:.*' "$work/expected") <(grep -o 'footstep:.*' "$work/played")
    awk '$1 == "walk:" { rate = $6 } $1 == "feet:" { planted = $4; unplanted = $10 }
        END { exit !(rate > 0.8 && rate < 0.9 && planted < unplanted) }' "$work/played"
}

# It plays the game of game_loop.c, so that must print the same.
run_example() {
    local runtime
    build/client/examples/game_loop >"$work/expected"
    start_server
    for runtime in "${RUNTIMES[@]}"; do
        check "the example in process, under $runtime" check_example_in_process "$runtime"
        check "the example on a server, under $runtime" check_example_on_server "$runtime"
    done
    stop_server
}
