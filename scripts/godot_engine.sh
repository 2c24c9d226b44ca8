# shellcheck shell=bash
# Finds the Godot that ./dev godot runs: the one that $GODOT names, or else Debian unstable's. That
# is unpacked into a private folder with its own C library, and changes nothing in the system.

readonly GODOT_HOME=$PWD/.cache/godot

# Runs apt-get on the suite unstable alone, with all of its state in the private folder.
apt_in_unstable() {
    local state=$GODOT_HOME/apt
    apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/none" \
        -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status" \
        -o "Dir::Cache=$state/cache" -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" "$@"
}

# The mirror is the one that this machine already uses.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' |
        awk -v suite="$(. /etc/os-release && echo "$VERSION_CODENAME")" '$2 == suite { print $1 }' |
        sed -n 1p
}

unpack_godot() {
    local state=$GODOT_HOME/apt mirror package
    need_packages debian-archive-keyring
    mirror=$(debian_mirror)
    if [[ -z $mirror ]]; then
        echo "dev: apt knows no mirror of Debian here; install Godot 4.6 or later, and name it: GODOT=PROGRAM ./dev godot" >&2
        return 1
    fi
    echo "dev: fetching Godot from Debian unstable into $GODOT_HOME, about 150 MB" >&2
    rm -rf "$GODOT_HOME"
    mkdir -p "$state"/{none,lists/partial,cache/archives/partial} "$GODOT_HOME/tree"
    touch "$state/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror unstable main" \
        >"$state/sources.list"
    apt_in_unstable update >&2
    apt_in_unstable install --yes --download-only --no-install-recommends godot >&2
    for package in "$state"/cache/archives/*.deb; do
        dpkg-deb --extract "$package" "$GODOT_HOME/tree"
    done
    rm -rf "$state"
    cat >"$GODOT_HOME/godot" <<'END'
#!/bin/sh
tree=$(dirname "$0")/tree
lib=$tree/usr/lib/x86_64-linux-gnu
exec "$lib/ld-linux-x86-64.so.2" --library-path "$lib:$lib/pulseaudio" "$tree/usr/bin/godot" "$@"
END
    chmod +x "$GODOT_HOME/godot"
}

# Sets and exports GODOT.
need_godot() {
    if [[ -z ${GODOT:-} ]]; then
        GODOT=$GODOT_HOME/godot
        [[ -x $GODOT ]] || unpack_godot
    fi
    export GODOT
    echo "dev: Godot $("$GODOT" --headless --version)" >&2
}
