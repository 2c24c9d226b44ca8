# shellcheck shell=bash
# Packs the addon in the layout of Godot's asset library, and uses the zip as a newcomer would.

source scripts/licences.sh

readonly GODOT_ZIP=$GODOT_BUILD/sixphase-godot.zip
readonly ZIP_TOP=sixphase-godot
readonly GODOT_WINDOWS_LIBRARY=libsixphase_godot.windows.x86_64.dll

# Writes the licences of the code that is linked in into the folder $1.
copy_licences() {
    mkdir "$1"
    cp /usr/share/doc/libcglm-dev/copyright "$1/cglm.txt"
    copy_bundled_licences "$1"
}

# Takes the library for Linux, and perhaps that for Windows.
make_zip() {
    local folder=$GODOT_BUILD/zip
    local addon=$folder/$ZIP_TOP/addons/sixphase
    rm -rf "$folder" "$GODOT_ZIP"
    stage_product "$folder/$ZIP_TOP" "$1"
    strip "$addon/bin/$GODOT_LIBRARY"
    cp LICENSE "$addon"
    copy_licences "$addon/licenses"
    if (($# > 1)); then
        "$MINGW-strip" -o "$addon/bin/$GODOT_WINDOWS_LIBRARY" "$2"
        copy_windows_licences "$addon/licenses"
    fi
    (cd "$folder" && find "$ZIP_TOP" | sort | zip -q9X -@ "$GODOT_ZIP")
}

check_that_library_stands_alone() {
    local exports needs
    exports=$(nm -D --defined-only -j "$1" | xargs)
    needs=$(objdump -p "$1" | awk '$1 == "NEEDED" && $2 !~ /^(lib[cm]\.so|ld-linux)/ { print $2 }')
    if [[ $exports != sp_godot_init ]]; then
        echo "dev: the library must export only sp_godot_init, but has: $exports" >&2
        return 1
    elif [[ -n $needs ]]; then
        echo "dev: the library must need only libc and libm, but needs: ${needs//$'\n'/ }" >&2
        return 1
    fi
}

# Opens the project $1 in the editor as for the first time, with the options that follow.
open_afresh() {
    rm -rf "$1/.godot"
    quietly engine_in "$@"
}

try_zip() {
    local folder=$GODOT_BUILD/newcomer
    local project=$folder/game
    rm -rf "$folder"
    mkdir -p "$project"
    unzip -q "$GODOT_ZIP" -d "$folder"

    # The sample can be unticked.
    mv "$folder/$ZIP_TOP/addons" "$project"
    check_that_library_stands_alone "$project/addons/sixphase/bin/$GODOT_LIBRARY"
    touch "$project/project.godot"
    # Godot crashes if it quits while it still reads its help, as it does after finding any extension
    # with classes. Slow frames give it the time.
    open_afresh "$project" --headless --import --frame-delay 1500

    mv "$folder/$ZIP_TOP/sample" "$project"
    cp tests/godot/newcomer/* "$project"
    GODOT_SCREEN=1 open_afresh "$project" --import --audio-driver Dummy
    quietly engine_in "$project" --headless --fixed-fps 60
    quietly engine_in "$project" --headless --fixed-fps 60 --quit-after 120 sample/main.tscn
}
