# shellcheck shell=bash disable=SC2154 # tests/stock/harness.sh sets $work
# Finds or fetches .NET's SDK, and keeps it off the network and out of the user's home.

# The oldest that builds the binding. Unlike version 10, it comes with .NET Standard's references.
readonly DOTNET_VERSION=8.0
readonly FETCHED_DOTNET=$PWD/.cache/programs/dotnet-sdk-$DOTNET_VERSION/lib/dotnet

export DOTNET_CLI_HOME=$OUT/home NUGET_PACKAGES=$OUT/home/packages
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=true
export NUGET_CERT_REVOCATION_MODE=offline NuGetAudit=false
# No build server outlives a build, and ICU need not be installed.
export MSBUILDDISABLENODEREUSE=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 UseSharedCompilation=false
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

fetch_dotnet() {
    [[ -x $FETCHED_DOTNET/dotnet ]] || (fetch_program dotnet-sdk "$DOTNET_VERSION")
    [[ -x $FETCHED_DOTNET/dotnet ]] ||
        fail "install the SDK of .NET $DOTNET_VERSION, or micromamba to fetch it"
}

need_dotnet() {
    local version
    mkdir -p "$DOTNET_CLI_HOME"
    version=$(dotnet --version 2>/dev/null) || version=0
    if ((${version%%.*} < ${DOTNET_VERSION%%.*})); then
        fetch_dotnet
        export PATH=$FETCHED_DOTNET:$PATH
    fi
    DOTNET_ROOT=$(dirname "$(realpath "$(command -v dotnet)")")
    export DOTNET_ROOT
    if [[ ! -d $DOTNET_ROOT/packs/NETStandard.Library.Ref ]]; then
        fetch_dotnet
        STANDARD_PACKS=$FETCHED_DOTNET/packs
    fi
    echo "dev: .NET SDK $(dotnet --version), Mono $(mono --version=number)" >&2
}

# Runs dotnet's command $1 on the project $2 of ours, and shows its output only if it fails.
on_project() {
    dotnet "$@" --configuration Release \
        ${STANDARD_PACKS:+"-p:NetCoreTargetingPackRoot=$STANDARD_PACKS"} >"$work/dotnet.log" ||
        fail "dotnet $1 failed: $(cat "$work/dotnet.log")"
}
