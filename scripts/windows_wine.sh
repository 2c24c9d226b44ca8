# shellcheck shell=bash
# Runs Windows programs in a Wine of our own, which leaves the user's alone.

# Runs the rest of the arguments in the folder $1.
in_folder() (
    cd "$1" && "${@:2}"
)

# Runs a command or function in which `wine` starts a program, and stops Wine's server afterwards.
with_wine() (
    export WINEPREFIX=$WINDOWS_BUILD/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEPATH="$WINDOWS_RELEASE/client/sdk;$WINDOWS_RELEASE/client/calibration"
    # No download of .NET or a browser, no entries in the user's menus, and no debugger at a crash.
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
    unset DISPLAY WAYLAND_DISPLAY
    mkdir -p "$WINEPREFIX"
    trap 'wineserver --kill || true; wineserver --wait' EXIT
    wineserver --persistent >/dev/null 2>&1 || true # it may be running already
    # Wine's services would otherwise keep the first program's output open.
    wine wineboot >"$WINDOWS_BUILD/wineboot.log" 2>&1 </dev/null
    "$@"
)
