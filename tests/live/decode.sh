# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# evc decode names the events in what strace and perf really print.
. "$(dirname "$0")/../support/live.sh"
command -v perf >/dev/null || skip "perf is not installed"
command -v strace >/dev/null || skip "strace is not installed"
need_root "to count in the kernel"
private_mounts # perf mounts tracefs
cd "$scratch"
export HOME="$scratch" # perf keeps copies of programs there

# decodes FILE NAME... Whether perf adds :H depends on its release.
decodes() {
	file=$1
	shift
	"$EVC" decode "$file" >answers || fail "$file does not decode"
	grep -v '^ ' answers | sed 's/H//; s/:$//' >names
	for name; do
		grep -qx "$name" names || fail "no $name in $file, but: $(cat names)"
	done
}

events=minor-faults:u,cs:k,mem:0x1000/8:w
set -- minor-faults:u context-switches:k 'mem:0x1000.*:w'

perf stat -vv -e $events true 2>stat.txt
decodes stat.txt "$@"
strace -f -tt -v -o verbose.txt perf stat -e $events true 2>/dev/null
decodes verbose.txt "$@"
strace -X verbose -o short.txt perf stat -e $events,L1-dcache-load-misses true 2>/dev/null || true
decodes short.txt "$1" "$2" L1-dcache-load-misses

perf record -q -e $events -o perf.data true
decodes perf.data "$@"
perf evlist -v -i perf.data >evlist.txt
decodes evlist.txt "$@"
perf record -q -e $events -o - true | decodes - "$@"
