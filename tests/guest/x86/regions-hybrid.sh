# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: alderlake --watchdog
# A meter on a hybrid makes no system call, wherever its thread runs. CPUs 4 to 7 are E-cores.
. "$(dirname "$0")/../../support/meters.sh"
pair='{cycles,instructions}'

meter_on 5 "$pair,cpu_core/cycles/" loop 6400000
expect_gain cycles 6400000
expect_gain instructions 6400000
expect cpu_core/cycles/ '<not counted>'
expect_unscaled 0

# The time asleep is no time lost.
expect_status 0 as_nobody taskset -c 2-5 "$metered" "$pair,cpu_atom/cycles/" hop 6400000 naps 5
expect_gain cycles $(((6400000 * 6 + 320000) * 3 / 4))
expect_gain instructions $(((6400000 * 8 + 320000) * 3 / 4))
expect_gain cpu_atom/cycles/ $(((6400000 * 2 + 320000) * 3 / 4))
expect_unscaled 0

# No group of the meter is running when the region begins.
meter_on 3,4 cpu_atom/cycles/ cpu 3 hop 6400000
expect_gain cpu_atom/cycles/ 6400000
expect_unscaled 0

# It is moved in the middle of readings.
meter_on 2-5 "$pair" chased 1000
expect instructions $(($(value cycles) * 3 / 4)) $(($(value cycles) * 2))
expect cycles 1000000 1000000000
expect_unscaled 0

# ref-cycles gains 1 on either type. Only time lost to multiplexing is made up for.
meter_on 3,4 "$(seq 12 | sed 's|.*|ref-cycles/name=r&/|' | paste -s -d ,)" hop 128000000
expect_gain r1 256000000
expect_gain r12 256000000
expect_text 'scaled from'

# On one core type, the time lost to multiplexing is not known, so the count says that it is low.
meter_on 3 "$(seq 12 | sed 's|.*|cpu_core/r91,name=r&/|' | paste -s -d ,)" loop 128000000
expect_text 'took turns'
meter_on 3,4 cpu_core/r91/,cpu_core/r92/ hop 6400000
expect_no_text 'took turns'

# An E-core has no seventh general counter, so only a thread that cannot go there may read it.
seven='{cpu_core/r91,name=first/,cpu_core/r92/,cpu_core/r93/,cpu_core/r94/,cpu_core/r95/,cpu_core/r96/,cpu_core/r97/}'
meter_on 1 "$seven" loop 6400000
expect_gain first 3650000
expect_unscaled 0
meter_on 1,5 "$seven" cpu 1 loop 6400000
expect_gain first 3650000
expect_unscaled 2
expect_text 'may move to a kind of core'

# Only read() tells whether a pinned group that is not running has lost its counters.
meter_on 5 instructions:D loop 6400000
expect_gain instructions:D 6400000
expect_unscaled 2
