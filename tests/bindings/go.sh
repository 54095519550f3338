#!/bin/sh
# SPDX-License-Identifier: MIT
# The Go module over an installed libevc: its linters and tests, and then its README in new modules.
# shellcheck source=tests/support/install.sh
. "$(dirname "$0")/../support/install.sh"
need go gofmt go-staticcheck git pkg-config
source=$root/bindings/go

quietly cmake --install "$build" --prefix "$scratch/prefix"
PKG_CONFIG_PATH=$(dirname "$(find "$scratch/prefix" -name evc.pc)")
LD_LIBRARY_PATH=$(dirname "$PKG_CONFIG_PATH")
export PKG_CONFIG_PATH LD_LIBRARY_PATH
# Go's cache would keep the flags that pkg-config gave for another prefix.
export GOCACHE="$scratch/cache" STATICCHECK_CACHE="$scratch/staticcheck" GOPATH="$scratch/go"
export GOENV=off GOWORK=off GOFLAGS=-modcacherw CGO_ENABLED=1
# Nothing may come from the network, or from the user's settings.
export GOPROXY=off GOSUMDB=off GOTOOLCHAIN=local
export GIT_CONFIG_GLOBAL="$scratch/gitconfig" GIT_CONFIG_NOSYSTEM=1
git config --global protocol.allow never
git config --global protocol.file.allow always
unset GIT_ALLOW_PROTOCOL GOMODCACHE GOPRIVATE GONOPROXY

# expect PATTERN... checks the output of the last command that ran quietly.
expect() {
	for pattern; do
		grep -qE -- "$pattern" log || { cat log && fail "no line matches '$pattern'"; }
	done
}

in_source() {
	(cd "$source" && "$@")
}

# readme LANGUAGE N prints the Nth block of that language.
readme() {
	awk -v language="$1" -v wanted="$2" '
		/^```/ { inside = $0 == "```" language && ++seen == wanted; next }
		inside' "$source/README.md"
}

lint() {
	[ -z "$(gofmt -s -l "$source")" ] || fail "gofmt would change $(gofmt -s -l "$source")"
	quietly in_source go vet ./...
	quietly in_source go-staticcheck -checks all ./...
	quietly in_source go list -deps .
	! grep -qx testing log || fail "the main package imports testing"
}

run_tests() {
	# Go 1.21 made the full check of cgo's pointer rules a choice at build time.
	case $(go env GOVERSION) in
	go1.19* | go1.20*) quietly in_source go test -v -exec 'env GODEBUG=cgocheck=2' ./... ;;
	*) quietly in_source env GOEXPERIMENT=cgocheck2 go test -v ./... ;;
	esac
	! grep -B1 -e '--- SKIP' log || fail "a test was skipped"
	quietly in_source go test -race ./...
	# Events fall back to :u only for a user without privilege.
	[ "$(id -u)" = 0 ] || return 0
	chmod 755 "$scratch"
	quietly in_source go test -c -o "$scratch/tests"
	TMPDIR=/tmp quietly setpriv --reuid 65534 --regid 65534 --clear-groups ./tests
}

# new_module NAME N enters a new module, which gets evc in the README's Nth way and counts a region.
new_module() {
	mkdir "$scratch/$1"
	cd "$scratch/$1"
	quietly go mod init "example.invalid/$1"
	readme go 1 >main.go
	quietly sh -euc "$(readme sh "$2")"
	quietly go run .
	expect '^page-faults(:u)?: [1-9]' '^[0-9]+ bytes a fault$' '^cycles' 'ipc/?: '
}

run_readme() {
	[ "$(grep -c '^```[a-z]' "$source/README.md")" = 7 ] || fail "the README has a block that is not run"
	export CLONE="$root" URL="file://$scratch/repository" BRANCH=main FOLDER="$scratch/proxy"
	mkdir -p repository/bindings
	cp -R "$source" repository/bindings
	quietly git -C repository init -b $BRANCH
	quietly git -C repository add .
	quietly git -C repository -c user.name=test -c user.email=test@example.invalid commit -m module

	new_module from-clone 1
	new_module from-git 2
	new_module from-package 3
	grep -q "evc.invalid/evc v$version" go.mod || fail "the package's version is not $version"

	readme go 2 >main_test.go
	quietly go test -bench . -benchtime 20x
	expect ' page-faults(:u)?/op' 'cycles(:u)?(\(.*\))?/op|evc: cycles'
	readme go 3 >main.go
	quietly go run .
	expect '^Linux$' '^task-clock(:u)?: [0-9.]+ msec' '^page-faults(:u)?: [1-9]'
	readme go 4 >main.go
	quietly go run .
	expect '^cpu_core [0-9-]+ .*cycles' '^cpu_atom [0-9-]+ .*cycles' '^unknown-event cycels$' '\^'
}

lint
run_tests
run_readme
