# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The mean of whole counts keeps its fraction, in each format and in the metrics made of it.
. "$(dirname "$0")/../support/stat.sh"
cd "$scratch"

case $(uname -m) in
x86_64 | i?86) ;;
*) skip "only on x86 does the kernel step over a breakpoint that counts" ;;
esac
word=mem:$("$workload" address word):w:u

# four_runs FIRST REST OPTION... has FIRST writes in the first run, and REST in each other.
four_runs() {
	first=$1 rest=$2
	shift 2
	rm -f ran
	# shellcheck disable=SC2016 # for the inner shell
	count stat -r 4 -e "$word" "$@" sh -c \
		'[ ! -e ran ] || shift; : >ran; [ "$1" = 0 ] || exec "$0" writes "$1"' \
		"$workload" "$first" "$rest"
}

four_runs 1 0
expect "$word" 0.25
expect_text '+- 100.00%'
four_runs 1 0 -x,
expect_column 1 0.25
four_runs 1 0 -j
expect_text '"counter-value" : "0.250000"'
four_runs 1 0 --format json
expect_text '"value":0.25,"raw":0,"scaled":0,'
four_runs 1 0 --format prometheus
expect_text "evc_event_total{event=\"$word\"} 0.25"
four_runs 1 0 -x, --exact
expect_column 1 0.25
four_runs 1 0 -x, -I 100000 --summary
expect_text "summary,0.25,,$word"

four_runs 3 0 -x, --metric-only -M "twice=2*$word,inverse=3/$word"
expect_text '1.500,4.000,'

# A whole mean has no decimals, and a large one has them only where a number can be a fraction.
four_runs 5 1 -x,
expect_column 1 2
four_runs 5001 5000 -x,
expect_column 1 5000
four_runs 5001 5000 --format json
expect_text '"value":5000.25,"raw":5000,"scaled":5000,'
