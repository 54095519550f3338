# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Emitted Go compiles without a warning, and gives the kernel's bytes.
. "$(dirname "$0")/../support/emit.sh"
private_mounts

build() {
	"$EVC" emit --lang go --prefix main -o "$scratch/counters.go" "$@"
	cp "$sources/client.go" "$scratch"
	[ -z "$(gofmt -l "$scratch")" ] || fail "gofmt would change: $(gofmt -d "$scratch")"
	GOCACHE=$scratch/cache go build -o "$client" "$scratch/client.go" "$scratch/counters.go"
}

check_count
check_bytes
check_names_stay_text
check_pmu_is_looked_up
