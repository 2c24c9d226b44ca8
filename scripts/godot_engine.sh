# shellcheck shell=bash
# Finds the Godot that ./dev godot runs: the one that $GODOT names, or else Debian unstable's. That
# is unpacked into a private folder with its own C library, and changes nothing in the system.

readonly GODOT_HOME=$PWD/.cache/godot

# Runs apt-get with all of its sources and its state in the folder $1.
apt_in() {
    local state=$1
    shift
    apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/none" \
        -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status" \
        -o "Dir::Cache=$state/cache" -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" \
        -o Acquire::Retries=3 "$@" >&2
}

# Unpacks unstable's package $2, and all that it needs, from the mirror $1 into the folder $3.
unpack_from_unstable() (
    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    mkdir -p "$state"/{none,lists/partial,cache/archives/partial} "$3"
    touch "$state/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $1 unstable main" \
        >"$state/sources.list"
    apt_in "$state" update --error-on=any
    apt_in "$state" install --yes --download-only --no-install-recommends "$2"
    for package in "$state"/cache/archives/*.deb; do
        dpkg-deb --extract "$package" "$3"
    done
)

# The program that starts it becomes executable last, so an interrupted fetch is done again.
fetch_godot() {
    local mirror=
    if [[ $(uname -m) == x86_64 ]] && command -v apt-get >/dev/null; then
        mirror=$(debian_mirror)
    fi
    if [[ -z $mirror ]]; then
        echo "dev: Godot can be fetched only on Debian for x86-64; name yours with GODOT=PROGRAM" >&2
        return 1
    fi
    need_packages debian-archive-keyring
    echo "dev: fetching Godot from Debian unstable into $GODOT_HOME, about 150 MB" >&2
    rm -rf "$GODOT_HOME"
    unpack_from_unstable "$mirror" godot "$GODOT_HOME/tree"
    cat >"$GODOT_HOME/godot" <<'END'
#!/bin/sh
tree=${0%/*}/tree
lib=$tree/usr/lib/x86_64-linux-gnu
exec "$lib/ld-linux-x86-64.so.2" --library-path "$lib:$lib/pulseaudio" "$tree/usr/bin/godot" "$@"
END
    chmod +x "$GODOT_HOME/godot"
}

# Sets and exports GODOT, as an absolute path.
need_godot() {
    local named=${GODOT:-$GODOT_HOME/godot} version
    [[ -n ${GODOT:-} || -x $named ]] || fetch_godot
    if ! GODOT=$(cd "$CALLED_FROM" && realpath -s "$(command -v "$named")" 2>/dev/null); then
        echo "dev: GODOT is \"$named\", which is no program" >&2
        return 1
    fi
    export GODOT
    version=$("$GODOT" --headless --version)
    if ! printf '%s\n' 4.6 "$version" | sort --check=quiet --version-sort; then
        echo "dev: the addon needs Godot 4.6 or later, and $GODOT is $version" >&2
        return 1
    fi
    echo "dev: Godot $version" >&2
}
