#!/usr/bin/env bash
# Installs what is missing, builds build/clconform optimised, and runs it with these arguments in the current
# folder. Only clconform writes to stdout. If it cannot be built, the status is 3, as for any incomplete run.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=ci/packages.sh
source "$root/ci/packages.sh"

build() {
    cmake -S "$root" -B "$root/build" -DCMAKE_BUILD_TYPE=Release -DCLCONFORM_SANITIZE=OFF -DCLCONFORM_FUZZ=OFF &&
        cmake --build "$root/build" --target clconform --parallel "$(nproc)"
}

install_packages "${RUN_PACKAGES[@]}" || exit 3
[[ -x $root/build/clconform ]] || echo "Building $root/build/clconform" >&2
if ! log=$(build 2>&1); then
    printf '%s\nclconform could not be built.\n' "$log" >&2
    exit 3
fi
exec "$root/build/clconform" "$@"
