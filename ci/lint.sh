#!/usr/bin/env bash
# Runs clang-format, shellcheck and clang-tidy on all code, and fails if any of them objects.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=ci/packages.sh
source ci/packages.sh

# Prints the files with the given ending, each followed by a NUL. Templates are fragments, not whole programs.
sources() {
    find . \( -path './build*' -o -path ./.git -o -path ./clconform-out -o -path ./reports/templates \) -prune \
        -o -type f -name "*.$1" -print0
}

check_format() {
    { sources c && sources h && sources cl; } | xargs -0 clang-format --dry-run --Werror
}

check_scripts() {
    { sources sh && printf '%s\0' .ci/run; } | xargs -0 shellcheck --external-sources
}

# Files that this configuration does not compile, such as the fuzz targets, get the flags of their neighbours.
# One file a process: clang-tidy 14 loses track of va_start in every file after its first.
check_c() {
    cmake -S . -B build-lint -DCLCONFORM_TESTS=ON >/dev/null &&
        sources c | xargs -0 -n 1 -P "$(nproc)" clang-tidy -p build-lint --quiet 2>&1 |
        sed -E '/^[0-9]+ warnings? generated\.$/d'
}

install_packages "${LINT_PACKAGES[@]}"
status=0
check_format || status=1
check_scripts || status=1
check_c || status=1
exit "$status"
