#!/usr/bin/env bash
# The steps of action.yml and ci/gitlab-ci.yml, which run in the folder of another repository.
#   key     prints the name under which this source's binary is cached on this system
#   build   installs what is missing, and builds the binary unless .clconform-cache has it
#   run     runs it with $CLCONFORM_ICD, $CLCONFORM_BASELINE, $CLCONFORM_ARGUMENTS and $CLCONFORM_OUT
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=ci/packages.sh
source "$root/ci/packages.sh"

hash=$(cd "$root" && find CMakeLists.txt cases cmake harness kernels reports -name tests -prune -o -type f -print0 |
    LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
key=clconform-${SYSTEM// /-}-$(uname -m)-${hash:0:16}
binary=.clconform-cache/$key/clconform

build() {
    if [[ -x $binary ]]; then
        install_packages "${LIBRARY_PACKAGES[@]}"
        return
    fi
    install_packages "${BUILD_PACKAGES[@]}"
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    cmake -S "$root" -B "$folder" -DCMAKE_RULE_MESSAGES=OFF >/dev/null
    cmake --build "$folder" --target clconform --parallel "$(nproc)"
    install -D "$folder/clconform" "$binary"
}

run() {
    local out=${CLCONFORM_OUT:-clconform-out} words=() lines status=0
    lines=$(xargs -r printf '%s\n' <<<"${CLCONFORM_ARGUMENTS:-}")
    [[ -z $lines ]] || mapfile -t words <<<"$lines"
    "$binary" "${words[@]}" ${CLCONFORM_ICD:+--icd "$CLCONFORM_ICD"} \
        ${CLCONFORM_BASELINE:+--baseline "$CLCONFORM_BASELINE"} --out "$out" || status=$?
    # After status 2 nothing was written, so a summary there is an earlier run's.
    if [[ -n ${GITHUB_STEP_SUMMARY:-} && $status != 2 && -f $out/summary.md ]]; then
        cat "$out/summary.md" >>"$GITHUB_STEP_SUMMARY"
    fi
    return "$status"
}

case ${1:-} in
key) echo "$key" ;;
build) build ;;
run) run ;;
*)
    echo "usage: $0 key|build|run" >&2
    exit 2
    ;;
esac
