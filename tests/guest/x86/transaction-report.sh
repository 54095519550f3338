# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: skylakex --watchdog
# Transactions are reported in full, and another architecture's event keeps its row.
. "$(dirname "$0")/../../support/rig.sh"
taskset -p -c 1 $$ >/dev/null

count tx-conflict,cpum_cf/TX_C_TEND/ -- "$loop" 20000000
expect tx-conflict 1 100000000
expect cpum_cf/TX_C_TEND/ '<not supported>'
expect_text 'the counter facility of IBM Z'
expect_no_text '^' # live/underlines has this event on a terminal

count stat -T --exact "$loop" 20000000
for metric in tx_abort_rate tx_cycles_share tx_aborted_cycles_share cycles_per_transaction; do
	grep -q "^ *[0-9][0-9.,]* .*$metric" "$report" || fail "$metric has no value"
done
expect_no_text '^'
