# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: skylakex
# Aborts by reason: the rig's known mix, and perf's table of the same file, whichever wrote it.
. "$(dirname "$0")/../../support/samples.sh"
. "$(dirname "$0")/../../support/rig.sh"
work=40000000 data=$scratch/perf.data

# Prints "SAMPLES WEIGHT ABORTS CYCLES REASON" for each row of the report.
reasons() {
	sed 's/"code_count".*//' "$report" | tr '{' '\n' |
		sed -n 's/^"reason":"\([^"]*\)".*"samples":\([0-9]*\),"weight":\([0-9]*\),"period":\([0-9]*\),"scaled_weight":\([0-9]*\).*/\2 \3 \4 \5 \1/p'
}

# expect_reason REASON EIGHTHS CYCLES_OF_EACH
expect_reason() {
	reasons | awk -v reason="$1" -v eighths="$2" -v each="$3" '
		{ all += $1 }
		substr($0, index($0, $5)) == reason { samples = $1; right = $2 == $1 * each && $4 == $3 * each }
		END { exit !right || all < 16 || (samples - all * eighths / 8) ^ 2 > (2 + all / 20) ^ 2 }' ||
		fail "'$1' is not $2 of 8 aborts, of $3 cycles each: $(reasons)"
}

expect_mix() {
	expect_reason 'transaction: conflict, async, retry possible' 3 100
	expect_reason 'transaction: capacity on write, sync' 1 2000
	expect_reason 'transaction: capacity on read, sync' 1 5000
	expect_reason 'transaction: sync' 1 300
	expect_reason 'transaction: explicit 0xff, sync' 1 50
	expect_reason 'transaction: explicit 0x2a, sync' 1 70
	expect_text '"function":"main"'
}

# Each reason has the same samples and the same sum of periods in both reports.
expect_perfs_table() {
	ours=$(reasons | awk '{
		text = $1 " " $3 (/elision/ ? " EL" : " TX") (/async/ ? " ASYNC" : " SYNC")
		text = text (/retry/ ? " RETRY" : "") (/conflict/ ? " CON" : "")
		text = text (/on write/ ? " CAP-WRITE" : "") (/on read/ ? " CAP-READ" : "")
		print text (/explicit/ ? " :" substr($7, 3, 2) : "") }' | sort)
	expect_status 0 perf report -i "$data" --stdio -t ';' -F sample,period,transaction \
		--sort transaction >"$scratch/perf"
	theirs=$(sed -e '/^#/d;/^ *$/d;s/;/ /g;s/  */ /g;s/^ //;s/ $//' "$scratch/perf" | sort)
	[ -n "$ours" ] && [ "$ours" = "$theirs" ] && return
	fail "evc has '$ours', and perf has '$theirs'"
}

taskset -p -c 1 $$ >/dev/null
count_as_nobody mem -j -e tx-abort "$loop" $work
expect_mix

count mem -j --all-user -e rtm_retired.aborted -c 500000 -o "$data" "$loop" $work
expect_mix
expect_perfs_table

expect_status 0 timeout -k 1 20 perf record -q -B -N --no-bpf-event -W --transaction \
	-e cpu/tx-abort/upp -o "$data" "$loop" $work </dev/null
# shellcheck disable=SC2016 # for the inner shell
expect_status 0 sh -c '"$EVC" mem -j -i "$0" >&2' "$data"
expect_mix
expect_perfs_table

count mem -j -e tx-conflict:u "$loop" $work
expect_reason 'transaction: conflict, async, retry possible' 8 100
count mem -j -e el-abort:u -o "$data" "$loop" $work
expect_reason 'elision: capacity on read, sync' 1 5000
expect_perfs_table
