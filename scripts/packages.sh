# shellcheck shell=bash
# The Debian packages that each job of ./dev needs, and how they get installed.

# Without dpkg-dev, meson installs into lib64, where Debian's loader and pkg-config do not look.
# GCC needs make to optimize a link on several cores.
readonly BUILD_PACKAGES=(
    gcc libc6-dev dpkg-dev make meson ninja-build pkg-config
    protobuf-compiler protobuf-c-compiler libprotobuf-dev
    libcglm-dev libjansson-dev libmicrohttpd-dev libnghttp2-dev
    libprotobuf-c-dev libuv1-dev libssl-dev libc-ares-dev libzstd-dev zlib1g-dev
)
readonly TEST_PACKAGES=(assimp-testmodels check chromium g++)
readonly LINT_PACKAGES=(clang-format clang-tidy flake8 git mandoc mypy shellcheck)
readonly FUZZ_PACKAGES=(check clang g++ libclang-rt-14-dev)
readonly COVERAGE_PACKAGES=(gcovr)
readonly STOCK_PACKAGES=(openssl python3-grpcio python3-protobuf)
readonly BENCH_PACKAGES=(g++ libgrpc++-dev protobuf-compiler-grpc valgrind)
readonly ARM_PACKAGES=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
readonly GODOT_PACKAGES=(libgl1 libgl1-mesa-dri unzip xauth xvfb zip)
export BUILD_PACKAGES TEST_PACKAGES LINT_PACKAGES FUZZ_PACKAGES COVERAGE_PACKAGES STOCK_PACKAGES
export BENCH_PACKAGES ARM_PACKAGES GODOT_PACKAGES

# Installs those of the given packages that are missing, after saying so.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "dev: this is not Debian, so install your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    echo "dev: installing missing packages: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Any Node will do, and Debian's would conflict with one from elsewhere.
need_npm() {
    command -v npm >/dev/null || need_packages npm
}
