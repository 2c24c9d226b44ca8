# shellcheck shell=bash
# Puts Godot projects together in the build folder, so that the engine never writes among the
# sources, and runs the engine on them.

readonly TEST_PROJECT=$GODOT_BUILD/project
readonly GODOT_LIBRARY=libsixphase_godot.linux.x86_64.so
readonly GODOT_CHARACTERS=../shared/data/game-clips

# Runs the engine in the project $1, and keeps it away from the user's own settings and caches.
# With GODOT_SCREEN set it has a virtual screen, and GODOT_PRELOAD names libraries to preload.
engine_in() {
    local project=$1 home=$GODOT_BUILD/home
    shift
    XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_CACHE_HOME=$home GODOT_SILENCE_ROOT_WARNING=1 \
        ${GODOT_SCREEN:+xvfb-run --auto-servernum} \
        timeout --foreground --kill-after=5 600 \
        env ${GODOT_PRELOAD:+"LD_PRELOAD=$GODOT_PRELOAD"} \
        "$GODOT" --no-header --path "$project" "$@" </dev/null
}

# Runs a command, and shows its output only if it fails, or the engine reports anything: errors
# leave Godot's status at 0. That a virtual screen has no V-Sync does not count.
quietly() {
    local output status=0
    output=$("$@" 2>&1) || status=$?
    if ((status != 0)) || grep -qP '(ERROR|WARNING): (?!Could not set V-Sync)' <<<"$output"; then
        printf '%s\ndev: this went wrong, with status %d: %s\n' "$output" "$status" "$*" >&2
        return 1
    fi
}

# Users' scenes refer to our scripts by id, so an id must be the same in every release. Made from
# the path $1, it is, with no .uid file to keep beside each source.
uid_of() {
    local digits=abcdefghijklmnopqrstuvwxy012345678 hash number text=
    hash=$(sha256sum <<<"sixphase/$1")
    for ((number = 16#${hash:0:15}; number > 0; number /= 34)); do
        text=${digits:number%34:1}$text
    done
    echo "uid://$text"
}

# Fills the folder $1 with what users get: the addon with the library $2, and the sample.
stage_product() {
    local project=$1 file
    rm -rf "$project"/{addons,sample}
    mkdir -p "$project"
    cp -Rp client/godot/{addons,sample} "$project"
    install -Dp "$2" "$project/addons/sixphase/bin/$GODOT_LIBRARY"
    (cd "$project" && find addons sample -regex '.*\.gd\(extension\|shader\)?') |
        while read -r file; do
            uid_of "$file" >"$project/$file.uid"
        done
}

# Lets the engine find the classes and import the models of the project $1. What it says is no
# failure: a script that does not compile is reported by the linter, and by each test that needs it.
import_project() {
    local log=$1/.godot/import.log
    mkdir -p "$1/.godot"
    echo res://addons/sixphase/sixphase.gdextension >"$1/.godot/extension_list.cfg"
    if ! engine_in "$1" --headless --import >"$log" 2>&1; then
        cat "$log" >&2
        return 1
    fi
}

# Makes the tests' project: the product with the library $1, the tests and any shared characters.
stage_tests() {
    local project=$TEST_PROJECT file
    stage_product "$project" "$1"
    rm -rf "$project/tests"
    cp -Rp tests/godot "$project/tests"
    mv "$project/tests/project.godot" "$project"
    mkdir -p "$project/characters"
    for file in "$GODOT_CHARACTERS"/{kaykit_Knight,mesh2motion_unreal_names,RobotExpressive}.glb; do
        [[ ! -f $file ]] || cp -pu "$file" "$project/characters"
    done
    import_project "$project"
}
