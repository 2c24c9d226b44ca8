#!/usr/bin/env bash
# Tries need_packages on made-up systems, whose package tools are the functions here.
# shellcheck disable=SC2317 # need_packages calls them
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

source scripts/common.sh
source scripts/packages.sh

# What a system is: its name, its packages, those that apt has, and its libraries.
system='' installed='' offered='' modules=''

system_name() { echo "$system"; }
install_packages() { echo "installs $*"; }
is_installed() { [[ " $installed " == *" $1 "* ]]; }
apt_offers() { [[ " $offered " == *" $1 "* ]]; }
pkg-config() { [[ " $modules " == *" $2 "* ]]; }

# Asks for the packages $1. What is said, and whether the job then goes on, must match $2.
expect() {
    local packages said
    read -ra packages <<<"$1"
    said=$({ need_packages "${packages[@]}" && echo goes on || echo stops; } 2>&1 | tr -s ' \n' ' ')
    # shellcheck disable=SC2053 # it is a pattern
    [[ ${said% } == $2 ]] || fail "on $system, for $1: $said"
}

for system in 'debian 12' 'debian 13'; do
    installed=libuv1-dev
    expect 'libuv1-dev' 'goes on'
    expect 'libuv1-dev libcglm-dev' 'installs libcglm-dev goes on'
done

system='ubuntu 24.04' installed=libuv1-dev offered='libcglm-dev lintian'
expect 'libuv1-dev' 'goes on'
expect 'libuv1-dev libcglm-dev lintian' '*: sudo apt install libcglm-dev lintian stops'
expect 'libcglm-dev libc-ares-dev' "*apt install libcglm-dev install * Debian's libc-ares-dev stops"
modules=cglm expect 'libcglm-dev' 'goes on'

system='fedora 42' installed='' offered='' modules='jansson libcares libnghttp2'
expect 'libjansson-dev libc-ares-dev libnghttp2-dev dpkg-dev' 'goes on'
expect 'libjansson-dev libuv1-dev' "*: install * equivalents of Debian's libuv1-dev stops"
expect 'assimp-testmodels' "*may also need * assimp-testmodels goes on"
CC=no-such-compiler expect 'gcc' "* Debian's gcc stops"

# Each package of a build is one that can be looked for, so a whole system hears nothing.
for package in "${BUILD_PACKAGES[@]}"; do
    has_equivalent "$package" || (($? == 1)) || fail "nothing says what $package brings"
done
