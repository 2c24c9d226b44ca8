#!/bin/sh
# usage: prelink.sh OUTPUT OBJCOPY COMPILER ARGUMENT...
# Links the arguments into one object in which only the sp_ functions are global, so that a game
# that links the static library may have any name that we use.
set -eu

output=$1
objcopy=$2
shift 2
# -d gives common symbols their room, without which they cannot be made local.
"$@" -r -nostdlib -Wl,-d -o "$output"
"$objcopy" --wildcard --keep-global-symbol='sp_*' "$output"
