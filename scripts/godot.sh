# shellcheck shell=bash
# The steps of ./dev godot. GODOT names the engine, and GODOT_BUILD the folder to work in.

source scripts/godot_engine.sh
source scripts/godot_project.sh

GODOT_BUILD=$(realpath -m "${GODOT_BUILD:-build-godot}")
readonly GODOT_BUILD GODOT_PROJECT=$GODOT_BUILD/project

godot_build() {
    configure_in "$GODOT_BUILD/debug" --buildtype=debugoptimized --werror -Dparts=godot -Dgodot="$GODOT"
    compile_in "$GODOT_BUILD/debug"
    stage_tests "$GODOT_PROJECT" "$GODOT_BUILD/debug/client/godot/libsixphase_godot.so"
}

# Runs those tests of the files after $1 whose "file.method" contains $1. Each file has an engine of
# its own, so that a crash or a leak is laid at its door.
run_test_files() {
    local filter=$1 file status
    shift
    for file in "$@"; do
        if sed -n "s/^func \(test_\w*\).*/$(basename "$file" .gd).\1/p" "$GODOT_PROJECT/$file" |
            grep -F -- "$filter" >/dev/null; then
            status=0
            engine_in "$GODOT_PROJECT" --headless --fixed-fps 60 --script tests/harness/run.gd \
                -- "res://$file" "$filter" 2>&1 || status=$?
            printf '\nEXIT %d %s\n' "$status" "$file"
        fi
    done | awk -f tests/godot/harness/verdict.awk
}

godot_test() {
    local files=("$GODOT_PROJECT"/tests/test_*.gd)
    run_test_files "${1:-}" "${files[@]#"$GODOT_PROJECT/"}"
}

# Runs a script of the staged project, such as tests/proof/run.gd. Godot's options may follow.
godot_script() {
    engine_in "$GODOT_PROJECT" --headless --script "$@"
}

run_godot() {
    local step=${1:-all}
    shift || true
    need_packages "${BUILD_PACKAGES[@]}"
    need_godot
    godot_build
    case $step in
    build) ;;
    test | script) "godot_$step" "$@" ;;
    all) godot_test ;;
    *)
        usage >&2
        exit 2
        ;;
    esac
}
