# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Every golden transcript reads the same on a big-endian machine.
golden=$(dirname "$0")/../../golden

exec sh "$golden/run" "$golden"/*.t
