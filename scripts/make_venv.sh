#!/bin/sh
# Makes a virtual environment in the named folder, unless it holds one. PYTHON picks the interpreter.
set -eu
folder=$1

if "$folder/bin/python" -c "import pip" 2>/dev/null; then exit 0; fi

build_with() {
    "$1" -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null || return 0
    if ! "$1" -c "import ensurepip" 2>/dev/null; then
        # Debian and Ubuntu ship this part of Python apart.
        minor=$("$1" -c "import sys; print(sys.version_info.minor)")
        sh "$(dirname "$0")/require.sh" "python3.$minor-venv"
    fi
    echo "Making $folder with $("$1" --version)."
    exec "$1" -m venv "$folder"
}

if [ -n "${PYTHON:-}" ]; then
    build_with "$PYTHON"
else
    for python in python3 python3.11 python3.12 python3.13 python3.14 python; do
        build_with $python
    done
fi

echo "Errante needs Python 3.11 or later. Install it, or name it: make PYTHON=/path/to/python" >&2
exit 1
