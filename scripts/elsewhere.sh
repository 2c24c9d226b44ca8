# shellcheck shell=bash
# What need_packages does on a system where it installs nothing: it looks for what each of Debian's
# packages would bring, wherever that came from, and says what is missing.

# Succeeds if what the package $1 brings is here. Its status is 2 if we cannot tell.
has_equivalent() {
    local module='' program=''
    case $1 in
    check) module=check ;;
    libc-ares-dev) module=libcares ;;
    libcglm-dev | libjansson-dev) module=${1:3:-4} ;;
    libmicrohttpd-dev | libnghttp2-dev | libprotobuf-c-dev) module=${1%-dev} ;;
    libssl-dev) module='openssl >= 3' ;;
    libuv1-dev) module=libuv ;;
    zlib1g-dev) module=zlib ;;
    gcc | libc6-dev) program=${CC:-cc} ;;
    g++) program=${CXX:-c++} ;;
    ninja-build) program=ninja ;;
    protobuf-c-compiler) program=protoc-gen-c ;;
    protobuf-compiler) program=protoc ;;
    chromium | clang | clang-format | clang-tidy | cmake | curl | flake8 | gcovr | git | haproxy | \
        make | mandoc | meson | mypy | npm | openssl | pkg-config | shellcheck | valgrind | zip)
        program=$1
        ;;
    # Other systems have no use for these, or have them within another.
    dpkg-dev | libprotobuf-dev | libzstd-dev) return 0 ;;
    *) return 2 ;;
    esac
    if [[ -n $module ]]; then
        pkg-config --exists "$module" 2>/dev/null || return 1
    else
        command -v "${program%% *}" >/dev/null || return 1
    fi
}

apt_offers() {
    LC_ALL=C apt-cache policy "$1" 2>/dev/null | grep 'Candidate: [0-9]' >/dev/null
}

# Fails if any of the given packages is surely missing, and has no equivalent here.
ask_for_packages() {
    local package status by_apt=() by_hand=() unsure=()
    for package in "$@"; do
        status=0
        has_equivalent "$package" || status=$?
        if ((status == 0)); then
            continue
        elif apt_offers "$package"; then
            by_apt+=("$package")
        elif ((status == 1)); then
            by_hand+=("$package")
        else
            unsure+=("$package")
        fi
    done
    if ((${#unsure[@]} > 0)); then
        echo "dev: this job may also need your system's equivalents of Debian's ${unsure[*]}" >&2
    fi
    if ((${#by_apt[@]} + ${#by_hand[@]} == 0)); then
        return
    fi
    echo "dev: packages are installed for you only on Debian 12 and 13. Do this, and try again:" >&2
    if ((${#by_apt[@]} > 0)); then
        echo "  sudo apt install ${by_apt[*]}" >&2
    fi
    if ((${#by_hand[@]} > 0)); then
        echo "  install your system's equivalents of Debian's ${by_hand[*]}" >&2
    fi
    return 1
}
