# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A user who may not count the kernel gets :u, visibly.
. "$(dirname "$0")/../support/live.sh"

[ "$(cat /proc/sys/kernel/perf_event_paranoid)" = 2 ] || skip "it needs perf_event_paranoid=2"

as_user() {
	if [ "$(id -u)" = 0 ]; then
		setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
	else
		"$@"
	fi
}

# The build may be in a home that others cannot enter.
cp "$EVC" "$scratch/evc"
cp "$workload" "$scratch/workload"
chmod -R a+rX "$scratch"

expect_status 0 as_user "$scratch/evc" page-faults -- "$scratch/workload" pages 1000
expect_pages page-faults:u 1000

# A sampler speaks of sampling.
expect_status 0 as_user "$scratch/evc" mem -e minor-faults -- true
expect_text 'user space only: sampling the kernel too'
expect_status 125 as_user "$scratch/evc" mem -e minor-faults:k -- true
expect_text 'sampling in the kernel needs'
expect_status 125 as_user "$scratch/evc" mem -a -e minor-faults -- true
expect_text 'sampling the whole machine needs'

# Neither of these can be had in user mode alone.
refused=page-faults:k
[ ! -e "$devices/msr/events/tsc" ] || refused="$refused msr/tsc/"
for event in $refused; do
	expect_status 0 as_user "$scratch/evc" "$event,faults" -- "$scratch/workload" pages 1000
	expect "$event" '<not permitted>'
	expect_text perf_event_paranoid
	expect_pages faults:u 1000
done

# Root's task is what is denied, even for an event that the kernel lacks.
if [ "$(id -u)" = 0 ]; then
	expect_status 0 as_user "$scratch/evc" -p $$ faults,1:0x7777 -- true
	expect_text "the task is another user's"
	! grep -q 'counting is denied' "$report" || fail "the denial is put down to another cause"
fi
