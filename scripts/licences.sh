# shellcheck shell=bash
# The licences that must travel with a Linux library of ours that was built on Debian.

# Writes those of the libraries that client/linking/ links in into the folder $1.
copy_bundled_licences() {
    local docs=/usr/share/doc
    cp "$docs/libc-ares-dev/copyright" "$1/c-ares.txt"
    cp "$docs/libnghttp2-dev/copyright" "$1/nghttp2.txt"
    cat "$docs/libssl-dev/copyright" /usr/share/common-licenses/Apache-2.0 >"$1/openssl.txt"
    if [[ $(pkg-config --static --libs libcrypto) == *-lzstd* ]]; then
        cp "$docs/zlib1g-dev/copyright" "$1/zlib.txt"
        cp "$docs/libzstd-dev/copyright" "$1/zstd.txt"
    fi
}
