# shellcheck shell=bash
# Tests sixphase.exe under Wine, beside the program for Linux.

# Takes the options of Python's unittest, such as -k PATTERN.
windows_cli() {
    windows_build sixphase.exe
    build_sanitized sixphase sixphased
    TEST_SIXPHASE=$PWD/$SANITIZED/sixphase TEST_SIXPHASED=$PWD/$SANITIZED/sixphased \
        TEST_SIXPHASE_EXE=$WINDOWS_RELEASE/sixphase.exe \
        with_wine /usr/bin/python3 -B -m unittest discover tests/windows/cli "$@"
}
