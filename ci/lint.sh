#!/usr/bin/env bash
# Runs clang-format, shellcheck, the check of layers and clang-tidy on all code, and fails if any of them objects.
# With arguments, looks only at those files and folders, given from the top of the checkout.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=ci/packages.sh
source ci/packages.sh

places=("${@:-.}")

# Prints the files with the given ending, each followed by a NUL.
sources() {
    find "${places[@]}" \( -path './build*' -o -path ./.git -o -path ./clconform-out \) -prune \
        -o -type f -name "*.$1" -print0
}

check_format() {
    if ! command -v clang-format-14 >/dev/null; then
        echo "SKIPPED the check of formatting: it needs clang-format-14, which $SYSTEM does not have"
        return
    fi
    { sources c && sources h && sources cl; } | xargs -0 -r clang-format-14 --dry-run --Werror
}

check_scripts() {
    { sources sh && sources bash && printf '%s\0' .ci/run; } | xargs -0 shellcheck --external-sources
}

# One file a process: clang-tidy 14 loses track of va_start in every file after its first.
# A debug configuration has none of gcc's own tuning flags, and the reproducers' templates are only fragments.
check_c() {
    local tidy=(clang-tidy-14)
    if ! command -v clang-tidy-14 >/dev/null; then
        echo "SKIPPED clang-tidy's clang-analyzer-* checks: they need clang-tidy-14, which $SYSTEM does not have"
        tidy=(clang-tidy '--checks=-clang-analyzer-*')
    fi
    cmake -S . -B build-lint -DCMAKE_BUILD_TYPE=Debug -DCLCONFORM_TESTS=ON -DCLCONFORM_FUZZ=ON >/dev/null &&
        sources c | sed -z '\|/templates/|d' |
        xargs -0 -r -n 1 -P "$(nproc)" "${tidy[@]}" -p build-lint --quiet 2>&1 |
        sed -E '/^[0-9]+ warnings? generated\.$/d'
}

install_packages "${LINT_PACKAGES[@]}"
status=0
check_format || status=1
check_scripts || status=1
ci/check-layers.sh || status=1
check_c || status=1
exit "$status"
