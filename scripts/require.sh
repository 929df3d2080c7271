#!/bin/sh
# Makes sure that each named program is there, installing it from the system's packages if not.
set -eu

have() {
    command -v "$1" >/dev/null 2>&1
}

present() {
    case $1 in
        chromium) have chromium || have chromium-browser ;;
        python*-venv) "${1%-venv}" -c "import ensurepip" 2>/dev/null ;;
        *) have "$1" ;;
    esac
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        echo "There is no sudo here. Run this as root: $*" >&2
        return 1
    fi
}

package_for() {
    case $installer:$1 in
        apt-get:node | dnf:node) echo nodejs ;;
        dnf:redis-server | brew:redis-server) echo redis ;;
        brew:npm) echo node ;;
        *) echo "$1" ;;
    esac
}

install() {
    case $installer in
        apt-get)
            # One unreachable source fails the update, though the others may have the package.
            [ -n "$updated" ] || as_root apt-get update -qq || true
            updated=yes
            as_root env DEBIAN_FRONTEND=noninteractive \
                apt-get install -qq -y --no-install-recommends "$1"
            ;;
        dnf) as_root dnf install -q -y "$1" ;;
        brew) brew install "$1" ;;
    esac
}

installer=
updated=
for candidate in brew dnf apt-get; do
    if have $candidate; then installer=$candidate; fi
done

for program in "$@"; do
    if present "$program"; then continue; fi
    if [ -n "$installer" ]; then
        package=$(package_for "$program")
        echo "$program is missing. Installing the package $package with $installer."
        install "$package" || true
    fi
    if ! present "$program"; then
        echo "$program is needed, and could not be installed. Install it and try again." >&2
        exit 1
    fi
done
