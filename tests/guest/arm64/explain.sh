# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# What evc explain predicts is what the kernel then does.
. "$(dirname "$0")/../../support/guest.sh"

# explain STATUS ARGUMENT... keeps the output as the report.
explain() {
	explain_status=$1
	shift
	# shellcheck disable=SC2016 # for the inner shell
	expect_status "$explain_status" sh -c '"$0" explain "$@" >&2' "$EVC" "$@"
}

# check_group STATUS GROUP: the prediction alone, the kernel's trial, and a real count all agree.
check_group() {
	explain "$1" --no-trial "$2"
	expect_text '6 general and 1 fixed'
	expect_no_text 'The kernel'
	starved=$(grep -c '^  none ' "$report" || true)
	explain "$1" "$2"
	expect_text 'The kernel agrees on 1 of 1'
	count "$2" -- "$loop" 2000000
	[ "$(grep -c '<not counted>' "$report")" = "$starved" ] || fail "$starved were to get no counter"
	expect_no_text 'scaled from'
}

# check_shares EVENTS: each is to be within 3 points. A plain row was counted all of the time.
check_shares() {
	explain 0 --no-trial "$1"
	sed -n 's/.* \([0-9]*\)%  .*/\1/p' "$report" >"$scratch/predicted"
	count -x , "$1" -- "$loop" 600000000
	grep -E '^[0-9]' "$report" | cut -d , -f 5 | paste "$scratch/predicted" - |
		awk 'NF != 2 || $1 - $2 > 3 || $2 - $1 > 3 { wrong = 1 } END { exit wrong || NR < 7 }' ||
		fail "the shares were to be $(paste -s "$scratch/predicted")"
}

# This kernel's watchdog has the CPUs watch each other, so it must cost no counter.
for watchdog in 0 1; do
	set_kernel nmi_watchdog $watchdog
	for size in $(seq 9); do
		check_group $((size > 6)) "{$(instructions i "$size")}:u"
	done
	for size in $(seq 2 9); do
		check_group $((size > 7)) "{cycles,$(instructions i $((size - 1)))}:u"
	done
done
"$EVC" snapshot >"$scratch/machine"
explain 0 --target "$scratch/machine" cycles
expect_no_text watchdog

# A 64-bit count chains two counters.
long=armv8_pmuv3/inst_retired,long/
check_group 0 "{$long,$long,$(instructions i 2)}:u"
check_group 1 "{$long,$long,$(instructions i 3)}:u"

check_shares "$(instructions i 8 u)"
check_shares "{$(instructions a 4)}:u,{$(instructions b 3)}:u,$(instructions c 2 u),cycles:u"
check_shares "$(instructions p 2 uD),$(instructions i 6 u)"
check_shares "{$(instructions i 8)}:uW"

# Anyone may try, and only a trial can see the counters that another program holds.
# shellcheck disable=SC2016 # for su's shell
expect_status 0 su nobody -c '"$0" explain "{cycles,instructions}" >&2' -- "$EVC"
expect_text 'The kernel agrees on 1 of 1'
hold_counters 2
explain 0 --no-trial "{$(instructions i 5)}:u"
explain 1 "{$(instructions i 5)}:u"
expect_text 'the kernel disagrees'
expect_text 'gets no counters'
