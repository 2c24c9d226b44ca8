# shellcheck shell=bash
# The libraries that we depend on, as static ones for Windows. Each is built once, from the source
# package of this Debian release. Remove $WINDOWS_PREFIX to take up its security updates.

readonly MINGW=x86_64-w64-mingw32
readonly WINDOWS_PREFIX=$PWD/.cache/windows

# What a TLS 1.2 or 1.3 client does without. With no configuration file and no modules, nothing on a
# player's disk can change what it trusts or runs.
readonly OPENSSL_WITHOUT=(
    autoload-config dso engine legacy module pinshared shared
    apps deprecated docs filenames makedepend tests ui-console
    default-thread-pool thread-pool async
    cmp cms comp ct dgram dtls http multiblock nextprotoneg ocsp psk quic rfc3779 srp srtp ssl-trace ts
    argon2 aria bf blake2 camellia cast cmac des dh dsa ec2m gost idea md4 mdc2 ml-dsa ocb rc2 rc4
    rmd160 scrypt seed siphash siv slh-dsa sm2 sm3 sm4 whirlpool
)

debian_release() {
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# Readies the folder $1 for apt_in, with this release's source packages and their security updates.
list_debian_sources() {
    local release mirror
    release=$(debian_release)
    mirror=$(debian_mirror)
    mkdir -p "$1"/{none,lists/partial,cache/archives/partial}
    touch "$1/status"
    {
        echo "$mirror $release"
        # shellcheck disable=SC2016 # apt expands it
        apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' \
            'Component: main' "Release: $release-security"
    } | sort -u | sed 's|.*|deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] & main|' \
        >"$1/sources.list"
    apt_in "$1" update --error-on=any
}

# Installs lib$1.a, compiled with the flags $2 from the sources that follow.
install_archive() {
    local archive=$WINDOWS_PREFIX/lib/lib$1.a flags
    read -ra flags <<<"$2"
    shift 2
    printf '%s\0' "$@" | xargs -0 -P "$(nproc)" -I '{}' "$MINGW-gcc" -O2 -w "${flags[@]}" -c '{}' -o '{}.o'
    "$MINGW-ar" rcs "$archive" "${@/%/.o}"
}

# Installs into the folder include/$1 the headers that follow.
install_headers() {
    install -D -m 644 -t "$WINDOWS_PREFIX/include/$1" "${@:2}"
}

# Tells pkg-config of the library $1 in version $2, which is compiled against with $3 and linked with $4.
describe_library() {
    cat >"$WINDOWS_PREFIX/lib/pkgconfig/$1.pc" <<END
prefix=\${pcfiledir}/../..
Name: $1
Description: $1 for Windows
Version: $2
Cflags: -I\${prefix}/include $3
Libs: -L\${prefix}/lib $4
END
}

# Each recipe runs in its unpacked source, whose version is $1. But for OpenSSL they compile it
# directly, in less time than it would take to configure.

cross_build_openssl() {
    local feature options=()
    for feature in "${OPENSSL_WITHOUT[@]}"; do
        # Some are only in later versions.
        if sed -n '/^my @disablables = /,/);/p' Configure | grep -F "\"$feature\"" >/dev/null; then
            options+=("no-$feature")
        fi
    done
    # What takes a connection's time is in assembly, so -O1 costs little and compiles much sooner.
    ./Configure mingw64 "--cross-compile-prefix=$MINGW-" "${options[@]}" CFLAGS='-O1 -w -pipe'
    make -s -j "$(nproc)" build_libs
    install -m 644 libssl.a libcrypto.a "$WINDOWS_PREFIX/lib"
    install_headers openssl include/openssl/*.h
    cp LICENSE.txt "$WINDOWS_PREFIX/licenses/openssl.txt"
    describe_library openssl "$1" '' '-lssl -lcrypto -lws2_32 -lcrypt32 -lbcrypt'
}

cross_build_nghttp2() {
    local number
    # shellcheck disable=SC2086 # the version's three parts
    number=$(printf '0x%02x%02x%02x' ${1//./ })
    sed "s/@PACKAGE_VERSION@/$1/; s/@PACKAGE_VERSION_NUM@/$number/" \
        lib/includes/nghttp2/nghttp2ver.h.in >lib/includes/nghttp2/nghttp2ver.h
    install_archive nghttp2 \
        '-Ilib/includes -DNGHTTP2_STATICLIB -DWIN32 -DHAVE_WINDOWS_H -DHAVE_GETTICKCOUNT64' lib/*.c
    install_headers nghttp2 lib/includes/nghttp2/*.h
    cp COPYING "$WINDOWS_PREFIX/licenses/nghttp2.txt"
    describe_library libnghttp2 "$1" -DNGHTTP2_STATICLIB -lnghttp2
}

cross_build_c-ares() {
    local sources
    mapfile -t sources < <(find src/lib -name '*.c')
    [[ ! -f include/ares_build.h.dist ]] || cp include/ares_build.h{.dist,}
    # Debian 12's takes __int64 and INADDRSZ for granted.
    install_archive cares \
        '-Iinclude -Isrc/lib -Isrc/lib/include -DCARES_STATICLIB -include stddef.h -DINADDRSZ=4' \
        "${sources[@]}"
    install_headers . include/*.h
    cp LICENSE.md "$WINDOWS_PREFIX/licenses/c-ares.txt"
    describe_library libcares "$1" -DCARES_STATICLIB '-lcares -lws2_32 -liphlpapi'
}

cross_build_zlib() {
    install_archive z '' adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c
    install_headers . zlib.h zconf.h
    sed -n '/^Copyright notice/,$p' README >"$WINDOWS_PREFIX/licenses/zlib.txt"
    describe_library zlib "$1" '' -lz
}

cross_build_jansson() {
    sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' src/jansson_config.h.in >src/jansson_config.h
    printf '#define %s 1\n' HAVE_STDINT_H HAVE_ATOMIC_BUILTINS USE_WINDOWS_CRYPTOAPI \
        >src/jansson_private_config.h
    install_archive jansson '-Isrc -DHAVE_CONFIG_H -D__USE_MINGW_ANSI_STDIO' src/*.c
    install_headers . src/jansson.h src/jansson_config.h
    cp LICENSE "$WINDOWS_PREFIX/licenses/jansson.txt"
    describe_library jansson "$1" '' -ljansson
}

cross_build_protobuf-c() {
    install_archive protobuf-c '' protobuf-c/protobuf-c.c
    install_headers protobuf-c protobuf-c/protobuf-c.h
    cp LICENSE "$WINDOWS_PREFIX/licenses/protobuf-c.txt"
    describe_library libprotobuf-c "$1" '' -lprotobuf-c
}

# We use only its headers, which are the same for every system.
copy_cglm() {
    cp -r /usr/include/cglm "$WINDOWS_PREFIX/include"
    cp /usr/share/doc/libcglm-dev/copyright "$WINDOWS_PREFIX/licenses/cglm.txt"
    describe_library cglm "$(pkg-config --modversion cglm)" '' ''
}

# Fetches and builds the source package $2, in the folder $1 of list_debian_sources.
cross_build() (
    echo "dev: building $2 for Windows, once, in $WINDOWS_PREFIX" >&2
    cd "$1" || exit
    if ! apt_in "$1" source --download-only --only-source "$2"; then
        echo "dev: warning: taking $2 as of the last point release, with no later security update" >&2
        rm -f "$2"_*
        apt_in "$1" source --download-only --only-source "$2/$(debian_release)"
    fi
    dpkg-source --no-check --extract "$2"_*.dsc "$2" >/dev/null
    cd "$2" || exit
    version=$(dpkg-parsechangelog --show-field Version | sed -E 's/^[0-9]+://; s/^([0-9.]*[0-9]).*/\1/')
    "cross_build_$2" "$version" >/dev/null
    echo "$version" >"$WINDOWS_PREFIX/built/$2"
)

# Builds those of the given source packages that are not built yet.
need_windows_libraries() (
    mkdir -p "$WINDOWS_PREFIX"/{built,include,lib/pkgconfig,licenses}
    exec {lock}<"$WINDOWS_PREFIX"
    flock "$lock"
    [[ -f $WINDOWS_PREFIX/lib/pkgconfig/cglm.pc ]] || copy_cglm
    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    for package in "$@"; do
        if [[ ! -f $WINDOWS_PREFIX/built/$package ]]; then
            [[ -d $state/lists ]] || list_debian_sources "$state"
            cross_build "$state" "$package"
        fi
    done
)
