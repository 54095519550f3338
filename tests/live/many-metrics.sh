# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# --metric-only gives each of very many metrics its own column.
. "$(dirname "$0")/../support/live.sh"
cd "$scratch"

many=16000
{
	printf '%s\n' 'evc-catalog 1' 'model any mine for *' 'pmu core'
	seq $many | sed 's/.*/metric m& groups=G = 0 * faults + &/'
} >catalog

count stat --catalog catalog -M G --metric-only -x, true
awk -F, -v many=$many '!/^#/ {
	for (i = 1; i < NF; i++)
		if (NR == 1)
			value[i] = substr($i, 2)
		else
			right += $i + 0 == value[i] + 0
} END { exit right != many }' "$report" || fail "a value is not in its metric's column"
