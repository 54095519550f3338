# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Facts, sensors and GPUs, the last two from made-up folders.
. "$(dirname "$0")/../support/live.sh"
private_mounts

# expect_csv NAME VALUE... compares the values of all rows of that name, in order.
expect_csv() {
	actual=$(awk -F, -v name="$1" '$3 == name { print $1 } $4 == name { print $2 }' "$report" | xargs)
	name=$1
	shift
	[ "$actual" = "$*" ] || fail "$name is '$actual', not '$*'"
}

count -x, num_cpus_online,tool/target_cpu/,core_wide,tool/num_cpus,cpu=0/ -- true
expect_csv num_cpus_online "$(getconf _NPROCESSORS_ONLN)"
expect_csv tool/target_cpu/ 0
expect_csv core_wide 0
grep -q '^1,,"*tool/num_cpus' "$report" || fail "cpu= does not narrow num_cpus"
count -x, -a target_cpu,core_wide -- true
expect_csv target_cpu 1
expect_csv core_wide 1

chips=$scratch/class/hwmon
mkdir -p "$chips/hwmon0" "$chips/hwmon1"
echo board >"$chips/hwmon0/name"
echo 'Core 0' >"$chips/hwmon0/temp1_label"
echo 41500 >"$chips/hwmon0/temp1_input"
echo 7000000 >"$chips/hwmon0/energy1_input"
echo 2500000 >"$chips/hwmon0/power1_input"
: >"$chips/hwmon0/fan1_input"
echo outside >"$chips/hwmon1/name"
echo -4250 >"$chips/hwmon1/temp1_input"
bind_over "$scratch/class" /sys/class

count -x, temp1,temp_core_0,power1,energy1,fan1 -- sh -c "echo 9500000 >$chips/hwmon0/energy1_input"
expect_csv hwmon_board/temp_core_0/ 41.50
expect_csv hwmon_outside/temp1/ -4.25
expect_csv temp_core_0 41.50
expect_csv power1 2.50
expect_csv energy1 2.50
expect_csv fan1 '<not counted>'

count -M 'cold=hwmon_outside@temp1@ / 1000' -- true
grep -q -- '-4.25.* cold' "$report" || fail "a metric loses the sign of a level"

count energy1 -- sh -c "echo 1 >$chips/hwmon0/energy1_input"
expect_text 'went backwards'

# A level has no rate, and is not summed over intervals. A total starts anew in each.
count temp_core_0 -- true
! grep -q '/sec' "$report" || fail "a temperature has a rate"
count -x, -I 20 --summary temp_core_0,energy1 -- \
	sh -c "echo 3000001 1<>$chips/hwmon0/energy1_input; sleep 0.2"
awk -F, '$4 == "temp_core_0" && $2 != 41.5 { exit 1 }
	$4 == "energy1" { sum += $2; rows++ } END { exit !(sum == 6 && rows > 2) }' "$report" ||
	fail "the intervals and their summary are wrong"

# A GPU, with two files of one client and one of another, in a process that stands for its user.
sleep 600 &
user=$!
trap 'kill $user; rm -rf "$scratch"' EXIT
mkdir -p "$scratch/dev/dri" "$scratch/fd" "$scratch/fdinfo"
client() {
	ln -sf /dev/dri/renderD128 "$scratch/fd/$1"
	printf 'pos:\t0\ndrm-driver:\ti915\ndrm-client-id:\t%s\ndrm-engine-render:\t%s ns\n' "$2" "$3"
	printf 'drm-engine-capacity-video:\t2\ndrm-resident-system0:\t4 KiB\n'
} >"$scratch/fdinfo/$1"
client 3 7 1000
client 4 7 1000
client 5 8 50
bind_over "$scratch/fd" /proc/$user/fd
bind_over "$scratch/fdinfo" /proc/$user/fdinfo
touch "$scratch/dev/dri/renderD128" "$scratch/dev/null"
bind_over /dev/null "$scratch/dev/null"
mount --rbind "$scratch/dev" /dev
trap 'kill $user; umount -l /dev "$scratch/dev/null"; rm -rf "$scratch"' EXIT

count -x, -p $user drm-engine-render,drm_i915/drm-resident-system0/,drm-engine-capacity-video -- \
	sed -i 's/1000 ns/1300 ns/; s/50 ns/55 ns/' "$scratch/fdinfo/3" "$scratch/fdinfo/4" "$scratch/fdinfo/5"
expect_csv drm-engine-render 305
expect_csv drm_i915/drm-resident-system0/ 8192
expect_csv drm-engine-capacity-video 2

count -a drm-engine-render -- rm "$scratch/fd/5"
expect drm-engine-render '<not counted>'
expect_text 'a process closed the GPU'
count drm-engine-render,drm-resident-system0 -- true
expect drm-engine-render '<not counted>'
expect_text 'no measured process had the GPU open'

"$EVC" snapshot >"$scratch/snapshot"
! grep -qE '(_input:|drm-engine-render:).' "$scratch/snapshot" || fail "the snapshot has readings"
"$EVC" list tool >"$scratch/listed"
grep -q drm_i915/drm-engine-render/ "$scratch/listed" || fail "the GPU is not listed"
"$EVC" list tool --target "$scratch/snapshot" | grep -E 'hwmon|drm' >"$scratch/captured"
grep -E 'hwmon|drm' "$scratch/listed" | diff - "$scratch/captured" || fail "the snapshot differs"
