# shellcheck shell=bash disable=SC2034  # the scripts that source this use the variables
# What scripts/run, scripts/test and .ci/run share. They run from the project's root.

# install_missing PACKAGE...: Debian's names.
install_missing() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu, so install your system's equivalents of: $*"
        return
    fi
    for package in "$@"; do
        case $package in
        meson | ninja-build | gcc | pkg-config | cmake | shellcheck) command -v "${package%-build}" >/dev/null && continue ;;
        libopenmpi-dev | openmpi-bin) command -v mpicc >/dev/null && continue ;;
        libblas-test) command -v xblat1s >/dev/null && continue ;;
        libcmocka-dev) pkg-config --exists cmocka 2>/dev/null && continue ;;
        libmpfr-dev) pkg-config --exists mpfr 2>/dev/null && continue ;;
        esac
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing with apt-get: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
            "${missing[@]}" >/dev/null
}

BUILD_PACKAGES=(gcc libc6-dev meson ninja-build pkg-config)
TEST_PACKAGES=(libcmocka-dev libblas-test libmpfr-dev libopenmpi-dev openmpi-bin python3-dev python3-pytest python3-scipy)

# The architecture of the GPU that is here, such as 90. Building for it alone is far quicker. Empty if there is none.
gpu_arch() {
    nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | tr -d . | grep -m 1 -xE '[0-9]+' || true
}

has_nvcc() { command -v nvcc /usr/local/cuda/bin/nvcc >/dev/null; }

# configure DIRECTORY [OPTION...]
configure() {
    if [[ -f $1/build.ninja ]]; then
        ninja -C "$1" build.ninja >/dev/null || true # an older directory must first learn of new options
        meson configure "$@"
    else
        meson setup "$@"
    fi
}
