# shellcheck shell=bash
# The linters behind ./dev lint.

readonly BUF_VERSION=1.47.2
readonly TOOLS=.cache/tools

# Debian has no buf, so it comes from its makers' npm package.
need_buf() {
    if [[ $("$TOOLS/node_modules/.bin/buf" --version 2>/dev/null) == "$BUF_VERSION" ]]; then
        return
    fi
    command -v npm >/dev/null || need_packages npm
    echo "dev: installing buf $BUF_VERSION into $TOOLS" >&2
    npm install --silent --no-save --prefix "$TOOLS" "@bufbuild/buf@$BUF_VERSION"
}

# Prints the project's files that match a pattern, with a NUL after each.
project_files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

# Lints the C files that it reads, as project_files prints them. $1 is a finished build.
lint_c() {
    local files sources=() file
    mapfile -d '' files
    clang-format --dry-run --Werror "${files[@]}"
    for file in "${files[@]}"; do
        if [[ $file == *.c ]]; then
            sources+=("$file")
        fi
    done
    printf '%s\0' "${sources[@]}" |
        xargs -0 -n 4 -P "$(nproc)" clang-tidy --quiet -p "$1" 2>&1 |
        { grep -v ' warnings\? generated\.$' || true; }
}

lint_scripts() {
    project_files dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources
}

lint_protos() {
    need_buf
    "$TOOLS/node_modules/.bin/buf" lint proto
    "$TOOLS/node_modules/.bin/buf" format --diff --exit-code proto
}
