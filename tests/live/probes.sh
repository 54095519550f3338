# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Calls of a function, through the uprobe PMU.
. "$(dirname "$0")/../support/live.sh"
need_root "to set a probe"
[ -d $devices/uprobe ] || skip "this kernel has no uprobe PMU"

# A copy, so that no other test's calls are counted system-wide.
program=$scratch/probed
cp "$workload" "$program"
called=uprobe:$program:called
libc=$(ldd "$program" | awk '/libc\.so/ { print $3 }')

count "$called,uretprobe:$program:called,uprobe:$program:main" -- "$program" calls 1234
expect "$called" 1234
expect "uretprobe:$program:called" 1234
expect "uprobe:$program:main" 1

# By a relative path, with a term, in a group, and by the offset that the canonical name has.
offset=$("$EVC" --dump-attr "$called" | sed -n '1s/.*://p')
cd "$scratch"
count "{faults,uprobe:./probed:called/name=near/,uprobe:$program:$offset/name=offset/}" -- \
	"$program" calls 50
expect near 50
expect offset 50

cp "$program" 'a b:c'
count "uprobe:'./a b:c':called/name=quoted/" -- './a b:c' calls 7
expect quoted 7

count -e "$called/name=mine/" --filter 'comm == "probed"' \
	-e "$called/name=others/" --filter 'comm != "probed"' -- "$program" calls 9
expect mine 9
expect others 0

# The command can fork and start threads. They are left out, which is said, and -a counts them.
count "$called,uprobe:$libc:fork/name=forks/,faults" -- "$program" calls 100 forks 3
expect "$called" 0
expect forks 3
expect_text "child processes are left out"
count "$called" -- "$program" calls 100 threads 2
expect_text "child processes are left out"
count "{faults,$called}" -- "$program" pages 1000 forks 3
expect faults 3000 3900
count -a "$called" -- "$program" calls 100 forks 3
expect "$called" 300

# refused EVENT TEXT
refused() {
	expect_status 125 "$EVC" "$1" -- true
	expect_text "$2"
}

refused "uprobe:$program:caled" "did you mean 'called'?"
refused "uprobe:$program:fork" "calls 'fork', but does not define it"
refused "$called+4096" "past the end of 'called'"
refused "uprobe:$program:0x7fffffff" "outside the code"
refused "uretprobe:$program:$((offset + 1))" "this is inside 'called'"
refused "uprobe:$scratch/none:main" "No such file"
refused "uprobe:$scratch:main" "not a regular file"
refused "uprobe:$libc:no_such_function" "stripped"
echo true >script
refused uprobe:./script:main "not an ELF file"
for size in 0 20 64 1000; do
	head -c $size "$program" >short
	refused uprobe:./short:called "./short"
done
[ "$(uname -m)" != x86_64 ] || refused "uprobe:$libc:strlen" "IFUNC"
