#!/bin/sh
# SPDX-License-Identifier: MIT
# Installs the Python binding from a wheel and from a git URL, with no index, and counts with each.
# Then runs the binding's tests on what the wheel installed.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
cd "$tmp"
unset PYTHONPATH LD_LIBRARY_PATH
mkdir builds
export TMPDIR="$tmp/builds" PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1

fail() {
	echo "$0: $*" >&2
	exit 1
}

quietly() {
	"$@" >log 2>&1 || { cat log >&2 && fail "$* failed"; }
}

cat >client.py <<'END'
import mmap
import evc

memory = mmap.mmap(-1, 1000 * mmap.PAGESIZE)
with evc.measure("page-faults:u") as m:
    for page in range(1000):
        memory[page * mmap.PAGESIZE] = 1
faults = m["page-faults:u"].value
assert faults is not None and 1000 <= faults < 1200, m
with open("/proc/self/maps") as maps:
    assert "site-packages/evc/libevc.so.0" in maps.read()
END

# usage: install_and_count FOLDER REQUIREMENT
install_and_count() {
	python3 -m venv --without-pip "$1"
	quietly python3 -m pip --python "$1/bin/python" install "$2"
	"$1/bin/python" client.py
	echo "counted a region with $2"
}

# This builds the wheel from the sdist, and so tries both.
quietly python3 -m build --no-isolation --outdir dist "$top/bindings/python"
set -- dist/evc-*-py3-none-manylinux_2_*_"$(uname -m)".whl
[ -f "$1" ] || fail "no wheel has this machine's tag: $(ls dist)"
# Unpacking checks the hashes.
quietly python3 -m wheel unpack --dest unpacked "$1"
cmp "$top/LICENSE" unpacked/*/*.dist-info/LICENSE
! grep -r -l -F -e "$tmp" -e "$top/bindings" -e "$top/src" unpacked || fail "those name a path of the build"
install_and_count from-wheel "$1"
mypy --strict --cache-dir=/dev/null --no-error-summary --python-executable from-wheel/bin/python client.py

# The repository holds the tree as it is now, committed or not.
git init --quiet repository
git -C repository --work-tree="$top" add --all
git -C repository -c user.name=evc -c user.email=evc@localhost commit --quiet --no-gpg-sign -m evc
# Without optimisation, the second build takes half the time.
export CMAKE_ARGS=-DCMAKE_C_FLAGS_RELEASE=-O0
install_and_count from-git "git+file://$tmp/repository#subdirectory=bindings/python"

PYTHONPATH=$(echo "$tmp"/from-wheel/lib/*/site-packages) \
	python3 -B -m pytest --quiet -p no:cacheprovider "$top/bindings/python/tests"
