# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Under -x no name becomes a spreadsheet's formula, and numbers stay numbers.
. "$(dirname "$0")/../support/stat.sh"
private_mounts
cd "$scratch"

for name in '=1+1' '+1' '-1' '@SUM(1)'; do
	csv -e "software/config=2,name='$name'/u" true
	expect_column 3 "'$name"
	count stat -j -e "software/config=2,name='$name'/u" true
	expect_text "\"event\" : \"$name\""
done
csv -e "software/config=2,name='=SUM(1,2)'/u" true
expect_text ",\"'=SUM(1,2)\","

# shellcheck disable=SC2016 # for the inner shell
expect_status 0 sh -c 'printf =1+1 >/proc/$$/comm && "$0" stat -x, -e cs --per-thread -p $$ true; :' \
	"$EVC"
grep -q "^'=1+1-[0-9]*," "$report" || fail "the thread's name is not text"

printf '%s\n' 'evc-catalog 1' 'model any mine for *' 'pmu core' \
	'metric -loss = 0 * faults - 2' 'metric gain unit=@home = 0 * faults + 2' >catalog
csv --catalog catalog -M -loss,gain true
expect_text ",-2.000,'-loss"
expect_text ",2.000,'@home  gain"
csv --catalog catalog -M -loss,gain --metric-only true
[ "$(grep -v '^#' "$report")" = "'-loss,'@home  gain,
-2.000,2.000," ] || fail "the headings are not text, or the values are"

# A spreadsheet splits a comment as it does any line.
csv -e "cpum_cf/name='a,=1+1'/" true
expect_text "# note on a,'=1+1: "

fake_pmu box "touched=$faults"
pmu_file box/events/touched.unit '=2+2'
use_fake_pmus
csv -e box/touched/u true
expect_column 2 "'=2+2"
