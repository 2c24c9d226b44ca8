# shellcheck shell=bash
# The steps of ./dev godot.

GODOT_BUILD=$(realpath -m "${GODOT_BUILD:-build-godot}")
readonly GODOT_BUILD

source scripts/godot_engine.sh
source scripts/godot_project.sh
source scripts/godot_tests.sh
source scripts/godot_zip.sh

godot_usage() {
    cat <<'END'
usage: ./dev godot [STEP]

With no STEP it runs lint, sanitize, proof and pack.

  lint [FILTER]      run clang-tidy and GDScript's analyzer on the files whose path contains FILTER
  test [FILTER]      run the tests in tests/godot/ whose "file.method" contains FILTER
  sanitize [FILTER]  the same, with the library under ASan and UBSan
  proof [CHOICE...]  measure hits, steps, feet and time in the engine
  pack               make the zip, and use it in an empty project
  build              only build, and stage the project that the tests run in
  sample [FILE]      open the sample game, with that glTF character if one is given
  script FILE [...]  run a script of that project, such as tests/x.gd, with Godot's options

GODOT names your own Godot 4.6 or later, and GODOT_BUILD another folder than build-godot/.
END
}

# Builds the library as $1, and sets LIBRARY to its path.
build_extension() {
    local target=client/godot/libsixphase_godot.so options=()
    case $1 in
    quick) options=(-Doptimization=1 -Ddebug=true) ;; # above 1 come flags that clang-tidy lacks
    sanitized) options=("${SANITIZERS[@]}") ;;
    release) options=("${OPTIMIZED[@]}") ;;
    esac
    configure_in "$GODOT_BUILD/$1" "${options[@]}" --werror -Dparts=godot -Dgodot="$GODOT"
    compile_in "$GODOT_BUILD/$1" "$target"
    LIBRARY=$GODOT_BUILD/$1/$target
}

godot_build() {
    build_extension quick
    stage_tests "$LIBRARY"
}

godot_lint() {
    local filter=${1:-} sources
    need_packages "${LINT_PACKAGES[@]}"
    godot_build
    if [[ -z $filter ]]; then
        check_that_the_analyzer_objects
    fi
    mapfile -d '' sources < <(project_files client/godot | grep -z '\.[ch]$' | grep -zF -- "$filter")
    if ((${#sources[@]} > 0)); then
        printf '%s\0' "${sources[@]}" | lint_c "$GODOT_BUILD/quick"
    fi
    if [[ -z $filter || ${#sources[@]} == 0 ]]; then
        quietly analyze_scripts "${filter#*godot/}"
    fi
    echo "dev: the linters found nothing"
}

godot_test() {
    godot_build
    (($# > 0)) || check_that_tests_can_fail
    run_matching_tests "${1:-}"
}

godot_sanitize() {
    godot_build
    (($# > 0)) || check_that_tests_can_fail
    build_extension sanitized
    install "$LIBRARY" "$TEST_PROJECT/addons/sixphase/bin/$GODOT_LIBRARY"
    with_sanitizers run_matching_tests "${1:-}"
}

godot_proof() {
    build_extension release
    stage_tests "$LIBRARY"
    engine_in "$TEST_PROJECT" --headless --script tests/proof/run.gd -- "$@"
}

godot_pack() {
    need_packages "${GODOT_PACKAGES[@]}"
    build_extension release
    make_zip "$LIBRARY"
    try_zip
    echo "dev: the addon for Linux is in $GODOT_ZIP; ./dev windows godot adds Windows"
}

godot_sample() {
    local project=$GODOT_BUILD/sample character=()
    if (($# > 0)); then
        character=(--character "$(cd "$CALLED_FROM" && realpath -e -- "$1")")
    fi
    build_extension release
    stage_product "$project" "$LIBRARY"
    cp client/godot/project.godot "$project"
    import_project "$project"
    exec "$GODOT" --path "$project" -- "${character[@]}"
}

godot_script() {
    godot_build
    engine_in "$TEST_PROJECT" --headless --script "$@"
}

run_godot() {
    local steps=(lint sanitize proof pack) step
    case ${1:-} in
    '') ;;
    lint | test | sanitize | proof | pack | build | sample | script) steps=("$1") && shift ;;
    help) godot_usage && return ;;
    *) godot_usage >&2 && exit 2 ;;
    esac
    need_packages "${BUILD_PACKAGES[@]}"
    need_godot
    for step in "${steps[@]}"; do
        SECONDS=0
        "godot_$step" "$@"
        echo "dev: $step took $SECONDS s" >&2
    done
}
