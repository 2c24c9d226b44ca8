# shellcheck shell=bash
# The Debian packages that each job of ./dev needs, and how they get installed.

source scripts/elsewhere.sh

# Without dpkg-dev, meson installs into lib64, where Debian's loader and pkg-config do not look.
# GCC needs make to optimize a link on several cores. OpenSSL's static archive may need zstd's.
readonly BUILD_PACKAGES=(
    gcc libc6-dev dpkg-dev make meson ninja-build pkg-config
    protobuf-compiler protobuf-c-compiler libprotobuf-dev
    libcglm-dev libjansson-dev libmicrohttpd-dev libnghttp2-dev
    libprotobuf-c-dev libuv1-dev libssl-dev libc-ares-dev libzstd-dev zlib1g-dev
)
readonly TEST_PACKAGES=(assimp-testmodels check chromium g++)
readonly LINT_PACKAGES=(clang-format clang-tidy flake8 git mandoc mypy shellcheck)
readonly FUZZ_PACKAGES=(check clang g++ libclang-rt-dev)
readonly COVERAGE_PACKAGES=(gcovr)
readonly STOCK_PACKAGES=(openssl python3-grpcio python3-protobuf)
readonly BENCH_PACKAGES=(g++ libgrpc++-dev protobuf-compiler-grpc valgrind)
readonly ARM_PACKAGES=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
readonly GODOT_PACKAGES=(
    ca-certificates libgl1 libgl1-mesa-dri mesa-vulkan-drivers unzip xauth xvfb zip
)
readonly WINDOWS_PACKAGES=(
    clang debian-archive-keyring gcc-mingw-w64-x86-64-win32 lld llvm openssl perl unzip wine wine64 zip
)
# Only mono-devel has the netstandard.dll that Mono needs to run the binding.
readonly CSHARP_PACKAGES=(mono-devel openssl unzip)
export BUILD_PACKAGES TEST_PACKAGES LINT_PACKAGES FUZZ_PACKAGES COVERAGE_PACKAGES STOCK_PACKAGES
export BENCH_PACKAGES ARM_PACKAGES GODOT_PACKAGES WINDOWS_PACKAGES CSHARP_PACKAGES

# Such as "debian 13".
system_name() {
    # shellcheck disable=SC1091 # it is the system's
    (source /etc/os-release && echo "${ID:-} ${VERSION_ID:-}") 2>/dev/null
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

install_packages() {
    local as_root=()
    if ((EUID != 0)); then
        as_root=(sudo)
        if ! command -v sudo >/dev/null; then
            echo "dev: there is no sudo, so run this as root, and try again: apt install $*" >&2
            return 1
        fi
    fi
    echo "dev: installing missing packages: $*" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=600 "$@" >&2
}

# Installs those of the given packages that are missing, after saying so. On a system that their
# names were not tried on, it only says what to install.
need_packages() {
    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    case $(system_name) in
    'debian 12' | 'debian 13') install_packages "${missing[@]}" ;;
    *) ask_for_packages "${missing[@]}" ;;
    esac
}

# The mirror that this machine already uses, read from its sources, since its lists may be empty.
# Other vendors name a suite after the release too, so one that also has its updates comes first.
debian_mirror() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' 'Component: main' |
        awk -v release="$release" '
            $1 == release "-updates" || ($1 == release && !mirror) { mirror = $2 }
            END { print mirror }'
}

# Any Node will do, and Debian's would conflict with one from elsewhere.
need_npm() {
    command -v npm >/dev/null || need_packages npm
}
