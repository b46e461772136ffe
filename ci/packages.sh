# shellcheck shell=bash
# Sourced by the scripts beside it: the Debian and Ubuntu packages that they need, and a way to install them.

# shellcheck disable=SC1091 # a file of the system
SYSTEM=$(source /etc/os-release 2>/dev/null && echo "${ID:-} ${VERSION_ID:-}") || SYSTEM=unknown

# Each version of clang-format lays code out differently, and each of clang's analyzer follows other paths, so only
# version 14 of either can fail CI. Debian 13 has neither that version nor Oclgrind.
case $SYSTEM in
'debian 12' | 'ubuntu 22.04' | 'ubuntu 24.04')
    readonly CLANG_PACKAGES=(clang-format-14 clang-tidy-14) OCLGRIND_PACKAGES=(oclgrind)
    ;;
*) readonly CLANG_PACKAGES=(clang-tidy) OCLGRIND_PACKAGES=() ;;
esac

# Ubuntu has Chromium only as a snap, which cannot read the tests' files in /tmp. The browser tests use Chrome there,
# or are skipped.
case $SYSTEM in
debian*) readonly BROWSER_PACKAGES=(chromium) ;;
*) readonly BROWSER_PACKAGES=() ;;
esac

readonly LIBRARY_PACKAGES=(ocl-icd-libopencl1 libyaml-0-2 libjansson4 libpcre2-8-0)
readonly BUILD_PACKAGES=("${LIBRARY_PACKAGES[@]}" gcc libc6-dev make cmake ocl-icd-opencl-dev opencl-c-headers libyaml-dev
    libjansson-dev libpcre2-dev)
readonly RUN_PACKAGES=("${BUILD_PACKAGES[@]}" pocl-opencl-icd)
readonly LINT_PACKAGES=("${RUN_PACKAGES[@]}" libcriterion-dev "${CLANG_PACKAGES[@]}" shellcheck)
# shellcheck disable=SC2034 # read by test.sh
readonly TEST_PACKAGES=("${LINT_PACKAGES[@]}" python3-pytest python3-pytest-xdist python3-jsonschema python3-yaml
    "${OCLGRIND_PACKAGES[@]}" libxml2-utils "${BROWSER_PACKAGES[@]}")

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Installs those of the named packages that are missing. All output goes to stderr.
install_packages() {
    local package missing=() as_root=()

    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. You need this system's equivalents of: $*"
        return
    fi
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing${as_root[*]:+ through sudo}: ${missing[*]}"
    # One unreachable source fails the update, although the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq || echo "The package lists could not all be updated."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2
