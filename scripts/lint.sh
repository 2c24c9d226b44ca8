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
    need_npm
    echo "dev: installing ${NPM_PACKAGES[*]} into $TOOLS" >&2
    npm install --silent --no-save --prefix "$TOOLS" "${NPM_PACKAGES[@]}"
    echo "${NPM_PACKAGES[*]}" >"$TOOLS/installed"
}

# Prints the project's files that match a pattern, with a NUL after each.
project_files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

# Runs clang-tidy on the source $2 of the build $1, whose object is $3, unless it has passed since
# that was compiled. Ninja compiles anew when a source, its headers or its flags have changed.
tidy() {
    local object=$1/$3
    local passed=$object.tidy
    if [[ -f $object && $passed -nt $object && $passed -nt .clang-tidy ]]; then
        return
    fi
    clang-tidy --quiet -p "$1" "$2" || return 1
    [[ ! -f $object ]] || touch "$passed"
}
export -f tidy

# Lints the C files that it reads, as project_files prints them. $1 is a finished build. Those of
# the Godot addon and for Windows need other headers, so outside the build only their format is checked.
lint_c() {
    local files file object root
    local -A objects
    mapfile -d '' files
    clang-format --dry-run --Werror "${files[@]}"
    root=$(realpath --relative-to="$1" .)
    while read -r _ object _ file _; do
        objects[${file#"$root/"}]=${object%:}
    done < <(grep '^build .*: c_COMPILER ' "$1/build.ninja")
    for file in "${files[@]}"; do
        if [[ $file == *.c && (! $file =~ (^client/godot/|windows) || -n ${objects[$file]:-}) ]]; then
            printf '%s\0' "$1" "$file" "${objects[$file]:-}"
        fi
    done | xargs -0 -r -n 3 -P "$(nproc)" bash -c 'tidy "$@"' tidy 2>&1 |
        { grep -v ' warnings\? generated\.$' || true; }
}

# Prints the files whose names match $1, and those whose first line runs an interpreter like $2.
scripts_in() {
    local file first_line
    project_files | while IFS= read -r -d '' file; do
        first_line=
        if [[ -f $file && -x $file ]]; then
            read -r first_line <"$file"
        fi
        if [[ $file =~ $1 || $first_line =~ ^#!.*$2 ]]; then
            printf '%s\0' "$file"
        fi
    done
}

lint_scripts() {
    scripts_in '\.sh$' 'sh$' | xargs -0 shellcheck --external-sources
}

lint_python() {
    scripts_in '\.py$' python | xargs -0 flake8
    mypy --strict --no-error-summary --cache-dir .cache/mypy scripts/*.py
}

lint_man_pages() {
    mandoc -Tlint -Wwarning man/*.[18]
}

lint_protos() {
    need_npm_packages
    "$TOOLS/node_modules/.bin/buf" lint proto
    "$TOOLS/node_modules/.bin/buf" format --diff --exit-code proto
}

lint_javascript() {
    need_npm_packages
    project_files "$PAGE/assets" '*.js' '*.mjs' '*.cjs' |
        xargs -0 "$TOOLS/node_modules/.bin/biome" ci --error-on-warnings --config-path "$PAGE" \
            --files-ignore-unknown=true
    "$TOOLS/node_modules/.bin/tsc" --project "$PAGE"
}
