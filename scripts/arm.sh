# shellcheck shell=bash
# The comparison of this machine with Arm behind ./dev arm.

readonly ARM=build-arm

# Prints the flags with which the optimized build compiles the core, one a line.
core_flags() {
    meson introspect build --targets | python3 -c '
import json, sys
core, = (target for target in json.load(sys.stdin) if target["name"] == "core")
print(*core["target_sources"][0]["parameters"], sep="\n")'
}

# Builds $ARM/$1 with the compiler $2 from the remaining arguments. Meson cannot, for Arm: it would
# want every library of the project for that processor.
build_for() {
    local flags
    # The flags that begin with -m are for the processor of this machine.
    mapfile -t flags < <(core_flags | if [[ $2 == aarch64* ]]; then grep -v "^-m"; else cat; fi)
    "$2" "${flags[@]}" -static -o "$ARM/$1" "${@:3}" tests/support/random.c -lm
}

# The same for the player of worlds.
build_portable() {
    build_for "$@" tests/portable/*.c base/*.c core/*/*.c core/model/rig/*.c
}

# Runs the rest of the arguments as the processor $1. Fails, and shows the first line that differs
# and the world that it is of, unless that answers just as this machine did.
compare_with() {
    local name=$1 line world
    shift
    "$@" >"$ARM/$name.txt"
    if cmp -s "$ARM/native.txt" "$ARM/$name.txt"; then
        echo "dev: all $(grep -vc '^world' "$ARM/native.txt") answers are the same here and on $name"
        return
    fi
    line=$(cmp "$ARM/native.txt" "$ARM/$name.txt" 2>&1 | grep -o '[0-9]*$' || true)
    world=$(head -n "$line" "$ARM/native.txt" | grep '^world' | tail -n 1)
    echo "dev: $name answers otherwise, first at line $line, in $world:" >&2
    for name in native "$name"; do
        echo "$name: $(sed -n "${line}p" "$ARM/$name.txt")" >&2
    done
    return 1
}

run_on_arm() {
    need_packages "${BUILD_PACKAGES[@]}" "${ARM_PACKAGES[@]}"
    configure_in build "${OPTIMIZED[@]}"
    mkdir -p "$ARM"
    build_for lanes aarch64-linux-gnu-gcc tests/portable/lanes/*.c
    qemu-aarch64 "$ARM/lanes"
    build_portable native "${CC:-cc}"
    "$ARM/native" "$@" >"$ARM/native.txt"
    if [[ $(uname -m) == x86_64 ]]; then
        compare_with x86-64-without-avx2 qemu-x86_64 -cpu qemu64 "$ARM/native" "$@"
    fi
    build_portable scalar "${CC:-cc}" -DSPI_SCALAR_LANES -O1 # which compiles sooner
    compare_with scalar-lanes "$ARM/scalar" "$@"
    build_portable arm aarch64-linux-gnu-gcc
    compare_with arm qemu-aarch64 "$ARM/arm" "$@"
}
