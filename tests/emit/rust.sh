# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Emitted Rust compiles without a warning, and gives the kernel's bytes.
. "$(dirname "$0")/../support/emit.sh"
private_mounts

build() {
	"$EVC" emit --lang rust -o "$scratch/counters.rs" "$@"
	cp "$sources/client.rs" "$scratch"
	rustc --edition 2021 -D warnings -o "$client" "$scratch/client.rs"
}

check_count
check_bytes
check_names_stay_text
check_pmu_is_looked_up
