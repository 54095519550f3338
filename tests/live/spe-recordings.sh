# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Recordings of Arm's SPE give what perf finds in them, which it can on any host.
. "$(dirname "$0")/../support/live.sh"
command -v perf >/dev/null || skip "perf is not installed"
command -v jq >/dev/null || skip "jq is not installed"
private_mounts # perf mounts tracefs
cd "$scratch"
export HOME="$scratch"

n1=0x413fd0c1 v1=0x411fd401 n2=0x410fd490 kunpeng920=0x481fd010 ampereone=0xc00fac40 hip12=0x480fd060

make_up() {
	"$PROGRAMS/spe-recording" "$@" 16000 spe.data
}

expect_same() {
	[ "$2" = "$3" ] || fail "$1: evc has
$2
and not
$3"
}

levels() {
	"$EVC" mem --json -i spe.data |
		jq -r '.levels[] | "\(.level): \(.samples) \(.weight)"' | sort
}

mappings() {
	"$EVC" mem --json -i "${1-spe.data}" |
		jq -r '.mappings[] | "\(.pid) \(.object): \(.samples) \(.weight)"' | sort
}

# Adds up lines of KEY: SAMPLES WEIGHT.
add_up() {
	awk -F ': ' '{ split($2, n, " "); samples[$1] += n[1]; weight[$1] += n[2] }
		END { for (key in samples) print key ": " samples[key], weight[key] }' | sort
}

perf_script() {
	perf script --itrace=M --ns -i spe.data -F "$1" 2>/dev/null
}

# perf's names of levels vary, so its numbers are named here.
perf_levels() {
	perf_script data_src,weight | awk '{ print $1 ": 1", $NF }' | add_up |
		while read -r data_src sums; do
			echo "$("$EVC" decode --json --data-src "0x${data_src%:}" | jq -r .level): $sums"
		done | add_up
}

# The second file is mapped half way, at 1.325 ms.
perf_mappings() {
	perf_script pid,time,weight |
		awk '{ print $1, ($2 + 0 < 0.001325 ? "/no/early" : "/no/late") ": 1", $3 }' | add_up
}

for core in $n1 $v1 $n2 $kunpeng920; do
	make_up "$core"
	expect_same "levels of $core" "$(levels)" "$(perf_levels)"
	expect_same "mappings of $core" "$(mappings)" "$(perf_mappings)"
done
by_context=$(mappings)

# The same, however the file tells of its cores and threads.
make_up $n1
by_version_1=$(levels)
for options in --v2 --switches --pipe '--pipe --v2 --switches'; do
	# shellcheck disable=SC2086 # a list of words
	make_up $options $n1
	expect_same "levels with $options" "$(levels)" "$by_version_1"
	expect_same "mappings with $options" "$(dd if=spe.data bs=1000 status=none | mappings -)" \
		"$by_context"
done
make_up --untimed $n1
expect_same "levels without timestamps" "$(levels)" "$by_version_1"

# perf 6.1 does not know these cores. The numbers are those of perf 7.3.
make_up --v2 $ampereone
expect_same "levels of AmpereOne" "$(levels)" "L1 hit: 2000 1010499
L2 hit: 3999 2022491
L3 hit: 2001 1012342
N/A: 3999 2055324
RAM hit: 2001 1033344"
make_up --v2 $hip12
expect_same "levels of HIP12" "$(levels)" "I/O hit: 856 432663
L1 hit: 855 438790
L2 hit: 3431 1746370
L3 hit: 3428 1745934
N/A: 2000 1024000
RAM hit: 858 434170
Remote Any cache: 1714 872177
Remote RAM hit: 858 439896"

make_up --faults $n1
expect_same "samples and losses" "$("$EVC" mem --json -i spe.data | jq -c '[.samples, .lost]')" \
	'[13999,3]'
expect_status 0 "$EVC" mem -i spe.data >/dev/null
expect_text "collided or filled its buffer 2 times"
offset=$(sed -n 's/.*left out 1 damaged SPE record of .*, from byte //p' "$report")
expect_same "the damaged record" "$(od -A n -t x1 -j "$offset" -N 4 spe.data)" " b0 00 00 40"

make_up --untimed --switches $n1
expect_status 0 "$EVC" mem -i spe.data >/dev/null
expect_text "14000 SPE samples of 'spe.data' may be in the wrong thread"
