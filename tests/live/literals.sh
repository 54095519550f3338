# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The literals that this machine tells, and its snapshot after it.
. "$(dirname "$0")/../support/live.sh"
private_mounts
cd "$scratch"

# pmem_is 0|1|untold
pmem_is() {
	"$EVC" snapshot >machine
	for target in '' '--target ./machine'; do
		# shellcheck disable=SC2086 # none or two words
		"$EVC" --dump-attr $target -M 'x=faults if #has_pmem else cs' >"$report" 2>&1
		case $1 in
		1) expect_text 'input   faults' ;;
		0) expect_text 'input   cs' ;;
		*) expect_text 'does not tell #has_pmem' ;;
		esac
	done
}

if [ "$(uname -m)" = x86_64 ]; then
	count -M 'mhz=#system_tsc_freq/1e6' -- true
	expect mhz 100 10000
	mhz=$(value mhz)
	"$EVC" snapshot | sed -n 's|.*/tsc_freq_khz:||p' |
		awk -v mhz="$mhz" '{ ratio = $1 / 1000 / mhz } END { exit !(ratio > 0.99 && ratio < 1.01) }' ||
		fail "the snapshot's frequency is not $mhz MHz"
	if [ -e /sys/bus/event_source/devices/msr/events/tsc ] && [ "$(id -u)" = 0 ]; then
		count -M 'percent=100 * msr@tsc@ / (task-clock / 1e9) / #system_tsc_freq' -- "$workload" spin 200
		expect percent 90 110
	fi
fi

mkdir -p firmware/acpi/tables bus/acpi/devices bus/event_source/devices/software
echo 1 >bus/event_source/devices/software/type
bind_over firmware /sys/firmware
bind_over bus /sys/bus
pmem_is 0
echo 'serial number' >firmware/acpi/tables/NFIT
pmem_is 1
! grep -q serial machine || fail "the snapshot has the table's content"

# A container hides /sys/firmware.
rm -r firmware/acpi
pmem_is 0
mkdir bus/acpi/devices/ACPI0012:00
pmem_is untold
