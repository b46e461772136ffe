#!/usr/bin/env bash
# Installs what is missing and runs every test. With arguments, runs only those stages:
#   lint        clang-format, shellcheck and clang-tidy
#   optimised   the unit and end-to-end tests, in build/
#   sanitized   the unit tests, and the end-to-end tests marked `sanitized`, under ASan and UBSan in build-sanitized/
#   profile     the default profile on PoCL, against ci/baselines/
# One test takes 2.6 GiB of memory. JUNIT_XSD may name a schema that every junit.xml must meet.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=ci/packages.sh
source ci/packages.sh

build() {
    local folder=$1 sanitize=$2
    cmake -S . -B "$folder" -DCMAKE_BUILD_TYPE=Release -DCMAKE_RULE_MESSAGES=OFF -DCLCONFORM_TESTS=ON \
        -DCLCONFORM_WERROR=ON -DCLCONFORM_SANITIZE="$sanitize" >/dev/null
    cmake --build "$folder" --parallel "$(nproc)"
}

# Criterion exits 0 when it has run no test, and after a leak unless ASan aborts.
unit_tests() {
    local folder=$1
    ASAN_OPTIONS=abort_on_error=1 "$folder/unit-tests" --color=never 2>&1 | tee "$folder/unit-tests.log"
    grep -qE 'Tested: [1-9]' "$folder/unit-tests.log"
    if grep -qE 'ERROR: (Address|Leak)Sanitizer|crashed during its setup or teardown' "$folder/unit-tests.log"; then
        return 1
    fi
}

# Debian's packages are installed for its own interpreter, which need not be the first on PATH.
end_to_end_tests() {
    local folder=$1 python=/usr/bin/python3
    shift
    [[ -x $python ]] || python=python3
    CLCONFORM_BUILD=$folder "$python" -m pytest harness/tests/e2e -q -ra --strict-markers --durations=5 \
        --numprocesses "$(nproc)" --maxprocesses 4 "$@"
}

default_profile() {
    local out=build/default-profile
    rm -rf "$out"
    POCL_MEMORY_LIMIT=2 build/clconform --icd /etc/OpenCL/vendors/pocl.icd --baseline ci/baselines --out "$out"
    if [[ -n ${JUNIT_XSD:-} ]]; then
        xmllint --noout --huge --schema "$JUNIT_XSD" "$out/junit.xml"
    fi
}

run_stage() {
    case $1 in
    lint)
        ci/lint.sh
        ;;
    optimised)
        build build OFF
        unit_tests build
        end_to_end_tests build
        ;;
    sanitized)
        build build-sanitized ON
        unit_tests build-sanitized
        end_to_end_tests build-sanitized -m sanitized
        ;;
    profile)
        build build OFF
        default_profile
        ;;
    *)
        echo "unknown stage '$1': the stages are lint, optimised, sanitized and profile" >&2
        exit 2
        ;;
    esac
}

(($# > 0)) || set -- lint optimised sanitized profile
install_packages "${TEST_PACKAGES[@]}"
# All stages share one kernel cache, which a fresh checkout starts empty.
export POCL_CACHE_DIR=${POCL_CACHE_DIR:-$PWD/build/kernel-cache}
mkdir -p "$POCL_CACHE_DIR"

for stage in "$@"; do
    echo "== $stage (at $SECONDS s)"
    run_stage "$stage"
done
echo "== passed: $* ($SECONDS s)"
