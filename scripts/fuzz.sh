# shellcheck shell=bash
# The fuzzers behind ./dev fuzz.

readonly FUZZER=build-fuzz/tests/fuzz/fuzzer
readonly FUZZ_CACHE=.cache/fuzz

build_fuzzer() {
    need_packages "${BUILD_PACKAGES[@]}" "${FUZZ_PACKAGES[@]}"
    CC=${FUZZ_CC:-clang} configure_in build-fuzz --buildtype=debug -Doptimization=1 \
        -Dtests=true -Dfuzzer=true -Db_sanitize=address,undefined -Db_lundef=false \
        -Dc_args='-fsanitize=fuzzer-no-link,float-cast-overflow -fno-sanitize-recover=all'
    compile_in build-fuzz tests/fuzz/fuzzer
}

# Fuzzes the target $1 from the corpus in the folder $2, with libFuzzer's flags after those.
fuzz_target() {
    local target=$1 corpus=$2 log=$FUZZ_CACHE/$1.log
    shift 2
    mkdir -p "$corpus" "$FUZZ_CACHE/found"
    "$FUZZER" --target="$target" --seed="$corpus" || return
    if ! "$FUZZER" --target="$target" -max_len=8192 -timeout=60 "$@" \
        -artifact_prefix="$FUZZ_CACHE/found/$target-" "$corpus" 2>"$log"; then
        grep -v '^#[0-9]' "$log" | cut -c 1-200 | tail -n 80 >&2
        echo "dev: to see it again: $FUZZER --target=$target FILE" >&2
        return 1
    fi
    awk -v target="$target" '$2 == "DONE" {
        printf "%-14s %9d inputs %6d edges\n", target, substr($1, 2), $4 }' "$log"
}

# The same inputs each time: fresh seeds, a fixed count, and no guidance from the values that the
# code compares, among which are addresses.
fuzz_briefly() {
    rm -rf "$FUZZ_CACHE/brief/$1"
    fuzz_target "$1" "$FUZZ_CACHE/brief/$1" -seed=1 -runs=5000 -use_cmp=0 -reload=0
}

# Fuzzes the target $2 for $1 seconds, or briefly.
fuzz_for() {
    if [[ $1 == --brief ]]; then
        fuzz_briefly "$2"
    else
        fuzz_target "$2" "$FUZZ_CACHE/corpus/$2" -max_total_time="$1"
    fi
}

run_fuzzers() {
    local seconds=${1:-60} targets=${2:-}
    [[ $seconds == --brief ]] || need_seconds "$seconds"
    build_fuzzer
    if [[ -z $targets ]]; then
        targets=$("$FUZZER" --list)
    fi
    export FUZZER FUZZ_CACHE
    export -f fuzz_for fuzz_briefly fuzz_target
    xargs -n 1 -P "$(nproc)" bash -c 'fuzz_for "$@"' fuzz "$seconds" <<<"$targets" || return 1
}
