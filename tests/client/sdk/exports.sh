#!/usr/bin/env bash
# Fails unless the shared library $2 exports just the functions that the header $1 declares.
set -euo pipefail

declared=$(grep -oP '^SP_API [^(]*\b\Ksp_\w+(?=\()' "$1" | sort)
exported=$(nm --dynamic --defined-only --format=just-symbols "$2" | sort)
diff <(echo "$declared") <(echo "$exported")
