# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Each link in the pages leads to a file and a heading, in the source and once they are installed.
. "$(dirname "$0")/../support/install.sh"
need cmake python3

check_links() {
	python3 "$root/tests/support/links.py" "$@"
}

mkdir made-up
echo '# Top' >made-up/other.md
for link in absent.md other.md#absent '#top' ../client; do
	echo "[right](other.md#top) [wrong]($link)" >made-up/page.md
	! check_links made-up 2>log || fail "the link to $link passes"
	[ "$(cut -d ' ' -f 2 log)" = "$link:" ] || fail "another link than $link is blamed"
done

# shellcheck disable=SC2046 # a list of files
check_links "$root" README.md $(cd "$root" && find ./*/ -name '*.md' ! -path './build*' \
	! -path '*/target/*') || fail "the source has broken links"

# The second time is over the first, as in an upgrade.
for _ in 1 2; do
	quietly cmake --install "$build" --prefix "$scratch/a prefix" --component Unspecified
	check_links 'a prefix/share/doc/evc' || fail "the installed pages have broken links"
done
for file in "$root"/docs/*.md "$root"/examples/*.c; do
	file=${file#"$root"/}
	expect_files 'a prefix/share/doc/evc' "${file#docs/}"
done
