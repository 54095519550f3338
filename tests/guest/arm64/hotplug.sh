# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A CPU that goes offline in mid-run keeps what it had counted, and no other count is lost.
. "$(dirname "$0")/../../support/guest.sh"

# The second CPU counts 1,000 calls, and the first 200 before it goes and 30 after.
cat >"$scratch/work" <<'END'
write() { taskset -c "$1" dd if=/dev/zero of=/dev/null bs=77 count="$2" status=none; }
write 1 1000
write 0 200
echo 0 >/sys/devices/system/cpu/cpu1/online
sleep 0.2
write 0 30
END

writes() {
	echo "syscalls:sys_enter_write/name=$1/"
}

# The kernel breaks up an offline CPU's groups, so a leader, a member and a lone event all differ.
unplug() {
	set_cpu1 1
	count "$@" -e "{$(writes leader),$(writes member)},$(writes alone)" -- sh "$scratch/work"
}

# One more write takes the CPU offline.
unplug -a
for name in leader member alone; do
	expect $name 1231
done
expect_text 'went offline'
expect_text '(partial'

unplug -C 0
for name in leader member alone; do
	expect $name 230 231
done
expect_no_text 'went offline'
expect_no_text '(partial'

# A task's counters move with it.
unplug
for name in leader member alone; do
	expect $name 1231
done
expect_no_text '(partial'

expect_status 125 "$EVC" -C 1 -e cs -- true
expect_text 'CPU 1 is offline'
