# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The five transaction counters of s390, on a cpum_cf that is made of software events.
. "$(dirname "$0")/../support/live.sh"
private_mounts
use_fake_pmus

commits='TX_C_TEND TX_NC_TEND'
aborts='TX_NC_TABORT TX_C_TABORT_SPECIAL TX_C_TABORT_NO_SPECIAL'

set_counters() {
	for each in $commits $aborts; do
		fake_pmu cpum_cf "$each=$1"
	done
}

# With one counter alive, a sum shows whether it has that part.
for counter in $commits $aborts; do
	set_counters "$nothing"
	fake_pmu cpum_cf "$counter=$faults"
	count faults,tx-commit,tx-abort,transaction-start -- "$workload" pages 1000
	expect_pages faults 1000
	n=$(value faults)
	case $counter in
	*TEND) expect tx-commit "$n" && expect tx-abort 0 ;;
	*) expect tx-commit 0 && expect tx-abort "$n" ;;
	esac
	expect transaction-start "$n"
done

set_counters "$faults"
count faults,tx-commit,tx-abort,transaction-start -- "$workload" pages 1000
n=$(value faults)
expect tx-commit $((2 * n))
expect tx-abort $((3 * n))
expect transaction-start $((5 * n))

count -T -- "$workload" pages 1000
expect task-clock 0 60000
for counter in $commits $aborts; do
	expect_pages "cpum_cf/$counter/" 1000
done

# No machine has both of these: count the one, explain the other, and run the command.
count 'tx-conflict,cpum_cf/TX_C_TEND/' -- "$workload" pages 1000
expect tx-conflict '<not supported>'
expect_text reason
expect_pages cpum_cf/TX_C_TEND/ 1000
