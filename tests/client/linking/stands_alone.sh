#!/usr/bin/env bash
# Fails if the shared library $1 needs any library but C's own, or a sanitizer's.
set -euo pipefail

needed=$(objdump -p "$1" | awk '$1 == "NEEDED" { print $2 }')
! grep -Ev '^(lib(c|m|dl|pthread|asan|ubsan)\.so|ld-linux)' <<<"$needed"
