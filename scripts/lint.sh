# shellcheck shell=bash
# The linters behind ./dev lint.

readonly PAGE=client/cli/page
readonly TOOLS=.cache/tools
readonly NPM_PACKAGES=(@biomejs/biome@1.9.4 @bufbuild/buf@1.47.2 typescript@5.6.3)

# Debian lacks these linters, or has them too old, so they come from their makers' npm packages.
need_npm_packages() {
    if [[ $(cat "$TOOLS/installed" 2>/dev/null) == "${NPM_PACKAGES[*]}" ]]; then
        return
    fi
    command -v npm >/dev/null || need_packages npm
    echo "dev: installing ${NPM_PACKAGES[*]} into $TOOLS" >&2
    npm install --silent --no-save --prefix "$TOOLS" "${NPM_PACKAGES[@]}"
    echo "${NPM_PACKAGES[*]}" >"$TOOLS/installed"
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
    need_npm_packages
    "$TOOLS/node_modules/.bin/buf" lint proto
    "$TOOLS/node_modules/.bin/buf" format --diff --exit-code proto
}

lint_page() {
    need_npm_packages
    "$TOOLS/node_modules/.bin/biome" ci --error-on-warnings --config-path "$PAGE" "$PAGE/assets"
    "$TOOLS/node_modules/.bin/tsc" --project "$PAGE"
}
