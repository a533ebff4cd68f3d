# shellcheck shell=bash
# Sourced after scripts/lib.sh: puts the .NET SDK on PATH, set to stay offline and leave no server running.
need_conda dotnet dotnet-sdk=8.0.408
export DOTNET_ROOT=${tools:?}/dotnet/lib/dotnet
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
PATH=$DOTNET_ROOT:$PATH
