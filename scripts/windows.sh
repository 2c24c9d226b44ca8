# shellcheck shell=bash
# The steps of ./dev windows.

readonly WINDOWS_BUILD=$PWD/build-windows
readonly WINDOWS_RELEASE=$WINDOWS_BUILD/release

source scripts/windows_cli.sh
source scripts/windows_libraries.sh
source scripts/windows_wine.sh
source scripts/windows_zip.sh

windows_usage() {
    cat <<'END'
usage: ./dev windows [STEP]

With no STEP it runs test, cli, lint, pack and godot.

  test [FILTER]      run the tests of tests/windows/run whose name contains FILTER, under Wine
  cli [-k PATTERN]   compare sixphase.exe with the command line for Linux, under Wine
  lint               run clang-tidy on what only Windows compiles
  pack               make the zip of the SDK and the command line, and use it
  godot              make the Godot addon's zip, with the libraries for both Linux and Windows
  build [TARGET...]  cross-build in build-windows/release/: those of ninja's targets, or everything
  run FILE [...]     run a Windows program under Wine, with our DLLs in reach
END
}

# Readies the folder $1 for a build for Windows, with the options that follow.
configure_for_windows() {
    need_packages "${BUILD_PACKAGES[@]}" "${WINDOWS_PACKAGES[@]}"
    need_windows_libraries zlib jansson protobuf-c nghttp2 c-ares openssl
    configure_in "$@" --cross-file scripts/windows.ini --buildtype=release --werror -Dtests=true \
        "-Dpkg_config_path=$WINDOWS_PREFIX/lib/pkgconfig"
}

windows_build() {
    configure_for_windows "$WINDOWS_RELEASE" -Dparts=sdk,calibrate,cli
    compile_in "$WINDOWS_RELEASE" "$@"
}

windows_test() {
    windows_build
    build_sanitized sixphased client/examples/{duel,game_loop} tests/portable/portable \
        tests/windows/{calibrate,game}
    with_wine tests/windows/run "$SANITIZED" "$WINDOWS_RELEASE" "$@"
}

# Those with "windows" in their path, and those that have a branch for it.
windows_only_sources() {
    git grep --untracked -l -e _WIN32 -- '*.c'
    git ls-files --cached --others --exclude-standard -- '*windows*.c' ':!core' ':!*/posix/*'
}

windows_lint() {
    local database=$WINDOWS_BUILD/lint file
    need_packages "${LINT_PACKAGES[@]}"
    windows_build
    mkdir -p "$database"
    # Without the flags that only GCC has.
    sed -E 's/ -(fno-code-hoisting|fno-tree-pre|m(move|store)-max=256)//g' \
        "$WINDOWS_RELEASE/compile_commands.json" >"$database/compile_commands.json"
    windows_only_sources | sort -u | while read -r file; do
        ! grep -qF "\"../../$file\"" "$database/compile_commands.json" || echo "$file"
    done | xargs -n 1 -P "$(nproc)" clang-tidy --quiet -p "$database" "--extra-arg=--target=$MINGW" \
        --header-filter='^\.\./\.\./(base|client|net|tests)/' 2>&1 |
        { grep -v ' warnings\? generated\.$' || true; }
    echo "dev: clang-tidy found nothing"
}

windows_pack() {
    windows_build
    make_windows_zip
    with_wine try_windows_zip
    echo "dev: the SDK and the command line are in $WINDOWS_ZIP"
}

# No Godot for Windows can be had, so the DLL is only loaded, by a program that is no engine.
windows_godot() {
    local dll=client/godot/libsixphase_godot.dll
    need_packages "${GODOT_PACKAGES[@]}"
    need_godot
    windows_build tests/windows/load_addon.exe
    meson configure "$WINDOWS_RELEASE" -Dparts=sdk,calibrate,cli,godot "-Dgodot=$GODOT" >/dev/null
    windows_build "$dll"
    check_that_it_stands_alone "$WINDOWS_RELEASE/$dll" sp_godot_init
    with_wine wine "$WINDOWS_RELEASE/tests/windows/load_addon.exe" "$WINDOWS_RELEASE/$dll"
    build_extension release
    # shellcheck disable=SC2153 # that sets it
    make_zip "$LIBRARY" "$WINDOWS_RELEASE/$dll"
    echo "dev: the addon for Linux and Windows is in $GODOT_ZIP"
}

windows_run() {
    need_packages "${WINDOWS_PACKAGES[@]}"
    with_wine in_folder "$CALLED_FROM" wine "$@"
}

run_windows() {
    local steps=(test cli lint pack godot) step
    case ${1:-} in
    '') ;;
    test | cli | lint | pack | godot | build | run) steps=("$1") && shift ;;
    help) windows_usage && return ;;
    *) windows_usage >&2 && exit 2 ;;
    esac
    for step in "${steps[@]}"; do
        SECONDS=0
        "windows_$step" "$@"
        echo "dev: $step took $SECONDS s" >&2
    done
}
