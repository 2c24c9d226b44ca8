# shellcheck shell=bash disable=SC2154 # tests/stock/harness.sh sets $work
# Packs the binding for NuGet, and uses the package as a newcomer would.

source scripts/licences.sh

readonly LINUX_LIBRARY=runtimes/linux-x64/native/libsixphase.so
readonly WINDOWS_LIBRARY=runtimes/win-x64/native/sixphase.dll
readonly BUNDLED=(c-ares nghttp2 openssl)

# Lays out what the package holds besides the assembly. The tests run with the same library.
stage_native_libraries() {
    local to=$OUT/native library
    rm -rf "$to"
    mkdir -p "$to"/licenses/{linux-x64,win-x64} "$to"/runtimes/{linux-x64,win-x64}/native

    strip -o "$to/$LINUX_LIBRARY" build/client/sdk/libsixphase.so
    copy_bundled_licences "$to/licenses/linux-x64"

    x86_64-w64-mingw32-strip -o "$to/$WINDOWS_LIBRARY" build-windows/release/client/sdk/sixphase.dll
    cp /usr/share/doc/mingw-w64-common/copyright "$to/licenses/win-x64/mingw-w64.txt"
    for library in "${BUNDLED[@]}"; do
        cp ".cache/windows/licenses/$library.txt" "$to/licenses/win-x64"
    done
}

pack() {
    rm -rf "$OUT/packages"
    on_project pack client/csharp/Sixphase --no-build --output "$OUT/packages"
}

check_package_files() {
    local folder=$work/unpacked file function
    unzip -q "$OUT"/packages/*.nupkg -d "$folder"
    for file in README.md LICENSE lib/netstandard2.1/Sixphase.Managed.{dll,xml} \
        licenses/{linux-x64,win-x64}/openssl.txt "$LINUX_LIBRARY" "$WINDOWS_LIBRARY"; do
        [[ -s $folder/$file ]] || fail "the package lacks $file"
    done
    if grep '<dependency ' "$folder"/*.nuspec; then
        fail "the package must depend on no other"
    fi
    if objdump -p "$folder/$LINUX_LIBRARY" | grep NEEDED | grep -vE ' (lib[cm]\.so|ld-linux)'; then
        fail "the Linux library must need only libc and libm"
    fi
    x86_64-w64-mingw32-objdump -p "$folder/$WINDOWS_LIBRARY" >"$work/exports"
    while read -r _ function _; do
        grep -q " $function\$" "$work/exports" || fail "the Windows library lacks $function"
    done < <(grep '^function ' "$work/header.txt")
}

# Prints the first block of the manual's page that is in the language $1 and has the pattern $2.
manual_block() {
    awk -v language="$1" -v pattern="$2" '
        $0 == "```" && inside && text ~ pattern { printf "%s", text; found = 1; exit }
        /^```/ { inside = $0 == "```" language; text = ""; next }
        { text = text $0 "\n" }
        END { exit !found }' docs/csharp.md
}

# In an empty folder, where the only source of packages is the one that the page names.
follow_the_manual() {
    local folder=$work/newcomer setup program session
    setup=$(manual_block sh 'dotnet new')
    program=$(manual_block csharp SixphaseClient)
    session=$(manual_block console 'dotnet run')
    mkdir "$folder"
    cp client/csharp/nuget.config "$folder"
    ln -s "$OUT" "$folder/build-csharp"
    cd "$folder" || return
    export NUGET_PACKAGES=$folder/packages
    bash -e <<<"$setup"
    echo "$program" >game/Program.cs
    sed -n 's/^\$ //p' <<<"$session" | bash -e | diff <(grep -v '^\$ ' <<<"$session") -
}
