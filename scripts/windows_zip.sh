# shellcheck shell=bash
# Packs the zip for Windows, and uses it as a newcomer would.

readonly WINDOWS_TOP=sixphase-windows-x64
readonly WINDOWS_ZIP=$WINDOWS_BUILD/$WINDOWS_TOP.zip
readonly SYSTEM_DLLS='^(advapi32|bcrypt|crypt32|iphlpapi|kernel32|msvcrt|shell32|user32|winmm|ws2_32)\.dll$'

exports_of() {
    llvm-readobj --coff-exports "$1" | awk '$1 == "Name:" { print $2 }' | sort
}

# The functions that the header $1 declares.
functions_of() {
    sed -nE 's/^SP_API [^(]*\b(sp_\w+)\(.*/\1/p' "$1" | sort
}

# The program or DLL $1 must export just the lines of $2, and need no DLL but the system's and $3.
check_that_it_stands_alone() {
    local needs
    needs=$("$MINGW-objdump" -p "$1" | awk '/DLL Name:/ { print tolower($3) }')
    if needs=$(grep -vE "$SYSTEM_DLLS" <<<"$needs" | grep -vxF "${3:-}"); then
        echo "dev: ${1##*/} must need only the system's DLLs, but needs: ${needs//$'\n'/ }" >&2
        return 1
    elif [[ $(exports_of "$1") != "$2" ]]; then
        echo "dev: ${1##*/} has other exports (>) than it should (<):" >&2
        diff <(echo "$2") <(exports_of "$1") >&2
        return 1
    fi
}

# Writes the licences of MinGW's runtime, and of the libraries that follow, into the folder $1.
copy_windows_licences() {
    local library
    install -D -m 644 /usr/share/doc/mingw-w64-common/copyright "$1/mingw-w64.txt"
    for library in "${@:2}"; do
        cp "$WINDOWS_PREFIX/licenses/$library.txt" "$1"
    done
}

# Puts the library $3, of the source folder $2, into the folder $1, with all that a link needs.
stage_dll() {
    local top=$1 built=$WINDOWS_RELEASE/$2/$3 name=$3
    "$MINGW-strip" -o "$top/bin/$name.dll" "$built.dll"
    cp "$2"/include/*.h "$top/include"
    cp "$built.dll.a" "$top/lib/lib$name.dll.a"
    { printf 'LIBRARY %s.dll\nEXPORTS\n' "$name" && exports_of "$built.dll"; } >"$top/lib/$name.def"
    # LLVM writes the short format of Microsoft's own tools, which GNU's dlltool does not.
    llvm-dlltool -m i386:x86-64 -d "$top/lib/$name.def" -l "$top/lib/$name.lib"
}

make_windows_zip() {
    local top=$WINDOWS_BUILD/zip/$WINDOWS_TOP
    rm -rf "$top" "$WINDOWS_ZIP"
    mkdir -p "$top"/{bin,examples,include,lib}
    stage_dll "$top" client/sdk sixphase
    stage_dll "$top" client/calibration sixphase-calibrate
    "$MINGW-strip" -o "$top/bin/sixphase.exe" "$WINDOWS_RELEASE/sixphase.exe"
    cp client/examples/game_loop.c "$top/examples"
    cp -r presets "$top"
    copy_windows_licences "$top/licenses" c-ares cglm jansson nghttp2 openssl protobuf-c zlib
    cp LICENSE "$top/licenses/sixphase.txt"
    sed 's/$/\r/' deploy/windows/README.txt >"$top/README.txt"
    (cd "$top/.." && find "$WINDOWS_TOP" | sort | zip -q9X -@ "$WINDOWS_ZIP")
}

# Runs under with_wine, with nothing in reach but the zip's own DLLs.
try_windows_zip() (
    root=$PWD
    unset WINEPATH
    rm -rf "$WINDOWS_BUILD/newcomer"
    unzip -q "$WINDOWS_ZIP" -d "$WINDOWS_BUILD/newcomer"
    cd "$WINDOWS_BUILD/newcomer/$WINDOWS_TOP" || exit

    check_that_it_stands_alone bin/sixphase.dll "$(functions_of include/sixphase.h)"
    check_that_it_stands_alone bin/sixphase-calibrate.dll \
        "$(functions_of include/sixphase_calibrate.h)" sixphase.dll
    check_that_it_stands_alone bin/sixphase.exe ''
    wine bin/sixphase.exe play --demo >/dev/null

    "$MINGW-gcc" -Iinclude examples/game_loop.c -Llib -lsixphase -o bin/game_loop.exe
    wine bin/game_loop.exe | grep 'it lands' >/dev/null

    clang --target=x86_64-pc-windows-msvc -Wall -Werror -ffreestanding -Iinclude \
        -c "$root/tests/windows/msvc_abi.c" -o msvc_abi.obj
    lld-link -entry:start -subsystem:console -nodefaultlib -out:bin/msvc_abi.exe msvc_abi.obj \
        lib/sixphase.lib
    wine bin/msvc_abi.exe || { echo "dev: a program of MSVC's ABI got a wrong answer" >&2 && exit 1; }
)
