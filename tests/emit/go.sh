# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Emitted Go compiles without a warning, and gives the kernel's bytes.
. "$(dirname "$0")/../support/emit.sh"
private_mounts

build() {
	build_go "$@"
	[ -z "$(gofmt -l "$scratch")" ] || fail "gofmt would change: $(gofmt -d "$scratch")"
}

check_count
check_bytes
check_names_stay_text
check_pmu_is_looked_up
check_cpu_is_checked
check_hybrid_is_refused
