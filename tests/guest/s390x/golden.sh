# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Every golden transcript reads the same on a big-endian machine.
. "$(dirname "$0")/../../support/guest.sh"
golden=$(dirname "$0")/../../golden

# QEMU translates code again at each new address.
set_kernel randomize_va_space 0
sh "$golden/run" "$golden"/*.t
