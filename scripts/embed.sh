#!/bin/sh
# usage: embed.sh NAME FILE
# Prints C that defines NAME as the bytes of FILE, and NAME_size as their count.
set -eu

bytes=$(od -An -v -tu1 "$2")
echo "#include <stddef.h>"
echo "const unsigned char $1[] = {"
echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
echo "};"
echo "const size_t $1_size = sizeof $1;"
