#!/bin/sh
# usage: bundle.sh EMBED FILE...
# Prints C that defines the table of assets.h, with the help of the script EMBED.
set -eu

embed=$1
shift
echo '#include "client/cli/page/assets.h"'
rows=
count=0
for file in "$@"; do
    name=spi_page_asset_$count
    "$embed" "$name" "$file"
    rows="$rows{\"/${file##*/}\", $name, sizeof $name}, "
    count=$((count + 1))
done
echo "const spi_page_asset spi_page_assets[] = {$rows{0}};"
