# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Children, a given process and a cgroup each get their own instructions, and no others.
. "$(dirname "$0")/../../support/guest.sh"

n=100000000
twice="$loop $n; $loop $n; true"

count instructions:u -- sh -c "$twice"
expect_near instructions:u $((2 * n))

count --no-inherit instructions:u -- sh -c "$twice"
expect instructions:u 1 $((n / 100))

count -r 3 instructions:u -- "$loop" $n
expect_near instructions:u $n

# The process waits until it is counted, and ends before the report. evc's command loops too.
mkfifo "$scratch/go" "$scratch/done"
(read -r _ <"$scratch/go" && exec "$loop" $n 3>"$scratch/done") &
count -p $! instructions:u,cycles:uD -- sh -c "echo >$scratch/go; cat $scratch/done; $twice"
expect_near instructions:u $n
expect_near cycles:uD $n

mkdir /sys/fs/cgroup/inner
count -a -e instructions/name=inner/u -G inner -- \
	sh -c "$twice; echo 0 >/sys/fs/cgroup/inner/cgroup.procs; $loop $n"
rmdir /sys/fs/cgroup/inner
expect_near inner $n
