# shellcheck shell=bash
# The steps of ./dev windows.

readonly WINDOWS_BUILD=$PWD/build-windows
readonly WINDOWS_RELEASE=$WINDOWS_BUILD/release

source scripts/windows_cli.sh
source scripts/windows_libraries.sh
source scripts/windows_wine.sh

windows_usage() {
    cat <<'END'
usage: ./dev windows [STEP]

  cli [-k PATTERN]   compare sixphase.exe with the command line for Linux, under Wine
  build [TARGET...]  cross-build in build-windows/release/: those of ninja's targets, or everything
  run FILE [...]     run a Windows program under Wine, with our DLLs in reach
END
}

# Readies the folder $1 for a build for Windows, with the options that follow.
configure_for_windows() {
    need_packages "${BUILD_PACKAGES[@]}" "${WINDOWS_PACKAGES[@]}"
    need_windows_libraries zlib jansson protobuf-c nghttp2 c-ares openssl
    configure_in "$@" --cross-file scripts/windows.ini --buildtype=release --werror \
        "-Dpkg_config_path=$WINDOWS_PREFIX/lib/pkgconfig"
}

windows_build() {
    configure_for_windows "$WINDOWS_RELEASE" -Dparts=sdk,calibrate,cli
    compile_in "$WINDOWS_RELEASE" "$@"
}

windows_run() {
    need_packages "${WINDOWS_PACKAGES[@]}"
    with_wine in_folder "$CALLED_FROM" wine "$@"
}

run_windows() {
    local steps=(build cli) step
    case ${1:-} in
    '') ;;
    cli | build | run) steps=("$1") && shift ;;
    help) windows_usage && return ;;
    *) windows_usage >&2 && exit 2 ;;
    esac
    for step in "${steps[@]}"; do
        SECONDS=0
        "windows_$step" "$@"
        echo "dev: $step took $SECONDS s" >&2
    done
}
