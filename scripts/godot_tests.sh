# shellcheck shell=bash
# Runs the harness in tests/godot/harness/ on the staged project, and shows that it can fail.

readonly HARNESS=tests/godot/harness

run_test_file() {
    local status=0
    engine_in "$TEST_PROJECT" --headless --fixed-fps 60 --script tests/harness/run.gd \
        -- "res://$2" "$1" || status=$?
    printf '\nEXIT %d %s\n' "$status" "$2"
}

# Runs those tests of the files after $1 whose "file.method" contains $1, a file to a core. Each file
# has an engine of its own, so that a crash or a leak is laid at its door.
run_test_files() {
    local filter=$1 file logs=() running=0
    shift
    mkdir -p "$GODOT_BUILD/logs"
    for file in "$@"; do
        if ((++running > $(nproc))); then
            wait -n
        fi
        logs+=("$GODOT_BUILD/logs/$(basename "$file" .gd).txt")
        run_test_file "$filter" "$file" >"${logs[-1]}" 2>&1 &
    done
    wait
    awk -f "$HARNESS/verdict.awk" "${logs[@]}" </dev/null
}

# Builds the server and the command line, and names them as for the tests in C.
need_programs() {
    local folder=$GODOT_BUILD/programs
    need_packages openssl
    configure_in "$folder" --buildtype=plain -Dparts=server,cli
    compile_in "$folder" sixphased sixphase
    export TEST_SIXPHASED=$folder/sixphased TEST_SIXPHASE=$folder/sixphase
}

run_matching_tests() {
    local file files=() titles
    for file in "$TEST_PROJECT"/tests/test_*.gd; do
        titles=$(sed -n "s/^func \(test_\w*\).*/$(basename "$file" .gd).\1/p" "$file")
        if [[ $titles == *"$1"* ]]; then
            files+=("${file#"$TEST_PROJECT/"}")
        fi
    done
    if [[ ${files[*]} =~ test_(server|calibration).gd ]]; then
        need_programs
    fi
    run_test_files "$1" "${files[@]}"
}

# Runs a command in which the engine, though built without ASan, has that in place of its malloc.
with_sanitizers() {
    local shim=$GODOT_BUILD/sanitized/shallow_dlopen.so
    "${CC:-cc}" -D_GNU_SOURCE -shared -fPIC -o "$shim" "$HARNESS/shallow_dlopen.c"
    GODOT_PRELOAD="$shim $("${CC:-cc}" -print-file-name=libasan.so)" \
        ASAN_OPTIONS=verify_asan_link_order=0 UBSAN_OPTIONS=print_stacktrace=1 "$@"
}

analyze_scripts() {
    engine_in "$TEST_PROJECT" --headless --script tests/harness/lint.gd -- "$1"
}

check_that_the_analyzer_objects() {
    local faulty=$TEST_PROJECT/addons/sixphase/faulty.gd said
    echo 'var untyped = 1' >"$faulty"
    said=$(analyze_scripts faulty.gd 2>&1)
    rm "$faulty"
    if [[ $said != *'ERROR: '*'"untyped" has no static type'* ]]; then
        printf '%s\ndev: the analyzer let an untyped variable pass\n' "$said" >&2
        return 1
    fi
}

check_that_tests_can_fail() {
    local said
    if said=$(run_test_files '' tests/harness/faults/{checks,leak,crash,missing}.gd) ||
        ! grep '^\(PASS\|FAIL\|SKIP\|[0-9]* passed\)' <<<"$said" | diff "$HARNESS/faults/verdict.txt" -; then
        printf '%s\ndev: the harness misjudged tests that are wrong on purpose\n' "$said" >&2
        return 1
    fi
}
