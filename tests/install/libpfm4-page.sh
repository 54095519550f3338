# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The program in docs/libpfm4.md builds, and prints what the page shows.
. "$(dirname "$0")/../support/install.sh"
page=$root/docs/libpfm4.md

# shellcheck disable=SC2016 # backquotes
sed -n '/^```c$/,/^```$/{/^```/!p}' "$page" >page.c
# shellcheck disable=SC2086 # a list of flags
quietly "$CC" $CFLAGS -Wall -Wextra -Werror -I"$root/src/include" page.c -L"$build" -levc \
	-Wl,-rpath,"$build"

sed -n '/^    \$ /,/^$/s/^    //p' "$page" >shown
sh -c "$(sed -n '1s/^\$ //p' shown)" >printed
[ -s printed ] || fail "the page shows no run"
sed 1d shown | diff - printed || fail "the page shows other output"

[ "$(./a.out)" = 'software type=1 config=0 exclude_kernel=1' ] || fail "it fails on this machine"
./a.out INST_RETIRED:ANY_P:k intel-skylakex | grep -qx 'cpu type=4 config=0xc0 exclude_kernel=0' ||
	fail "the default privilege beats a typed one"
for wrong in INST_RETIRD:ANY_P skx::INST_RETIRED:ANY_P; do
	! ./a.out $wrong intel-alderlake 2>log || fail "$wrong is taken"
	grep -qF '^~' log || fail "$wrong is not underlined"
done
