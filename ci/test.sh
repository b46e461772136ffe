#!/usr/bin/env bash
# Installs what is missing and runs every test. With arguments, runs only those stages:
#   lint        clang-format, shellcheck, the check of layers and clang-tidy
#   optimised   the unit and end-to-end tests, in build/
#   sanitized   the unit tests, and the end-to-end tests marked `sanitized`, under ASan and UBSan in build-sanitized/
#   profile     the default profile on PoCL, against ci/baselines/
# What this system cannot provide is listed at the end as SKIPPED.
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
# Many tests wait out a timeout, so there is a process more than there are cores.
end_to_end_tests() {
    local folder=$1 python=/usr/bin/python3
    shift
    [[ -x $python ]] || python=python3
    CLCONFORM_BUILD=$folder "$python" -m pytest harness/tests/e2e -q -ra --strict-markers --durations=5 \
        --numprocesses "$(($(nproc) + 1))" --maxprocesses 4 "$@" | tee "$logs/end-to-end-$folder"
}

default_profile() {
    local out=build/default-profile
    rm -rf "$out"
    POCL_MEMORY_LIMIT=2 build/clconform --icd /etc/OpenCL/vendors/pocl.icd --baseline ci/baselines \
        --flakes ci/flakes.txt --out "$out"
    if [[ -n ${JUNIT_XSD:-} ]]; then
        xmllint --noout --huge --schema "$JUNIT_XSD" "$out/junit.xml"
    fi
}

# Work whose result does not depend on timing takes the CPU time that the tests leave idle.
# It gets a process group of its own, by which it is ended if a stage fails.
start_in_background() {
    local name=$1
    shift
    set -m
    {
        renice -n 19 -p "$BASHPID" >/dev/null
        "$@"
    } >"$logs/$name" 2>&1 </dev/null &
    background[$name]=$!
    set +m
}

finish_in_background() {
    local name=$1 status=0
    wait "${background[$name]}" || status=$?
    unset "background[$name]"
    cat "$logs/$name"
    return "$status"
}

clean_up() {
    local leader
    for leader in "${background[@]}"; do
        kill -- "-$leader" 2>/dev/null || true
    done
    rm -rf "$logs"
}

run_stage() {
    case $1 in
    optimised)
        build build OFF
        unit_tests build
        end_to_end_tests build
        ;;
    profile)
        build build OFF
        default_profile
        ;;
    sanitized)
        finish_in_background sanitized
        unit_tests build-sanitized
        end_to_end_tests build-sanitized -m sanitized
        ;;
    lint)
        finish_in_background lint
        ;;
    esac
}

readonly STAGES=(optimised profile sanitized lint)
(($# > 0)) || set -- "${STAGES[@]}"
for stage in "$@"; do
    if [[ " ${STAGES[*]} " != *" $stage "* ]]; then
        echo "unknown stage '$stage': the stages are ${STAGES[*]}" >&2
        exit 2
    fi
done
install_packages "${TEST_PACKAGES[@]}"
# All stages share one kernel cache, which a fresh checkout starts empty.
export POCL_CACHE_DIR=${POCL_CACHE_DIR:-$PWD/build/kernel-cache}
mkdir -p "$POCL_CACHE_DIR"

declare -A background=()
logs=$(mktemp -d)
trap clean_up EXIT
[[ " $* " != *" sanitized "* ]] || start_in_background sanitized build build-sanitized ON
[[ " $* " != *" lint "* ]] || start_in_background lint ci/lint.sh
for stage in "${STAGES[@]}"; do
    [[ " $* " == *" $stage "* ]] || continue
    echo "== $stage (at $SECONDS s)"
    run_stage "$stage"
done
grep -rh '^SKIPPED' "$logs" | sort -u || true
echo "== passed: $* ($SECONDS s)"
