# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# :P opens at some precision and counts, with nothing to remark on.
. "$(dirname "$0")/../../support/guest.sh"

count instructions:uP -- "$loop" 20000000
expect_near instructions:uP 20000000
expect_no_text precise_ip
