# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Emitted Rust compiles without a warning, and gives the kernel's bytes.
. "$(dirname "$0")/../support/emit.sh"
private_mounts

build() {
	build_rust "$@"
	rustfmt --check "$scratch/counters.rs" || fail "rustfmt would change the code"
}

check_count
check_bytes
check_names_stay_text
check_pmu_is_looked_up
check_cpu_is_checked
check_hybrid_is_refused
