# A large catalog is packed once. A text is cached only when its time stamp can show the next change.
$ target=intel-skylakex; export XDG_CACHE_HOME=$PWD/cache
$ write() {
>   awk -v last="$1" 'BEGIN {
>     print "evc-catalog 2\nmodel x86 skylakex\ncpu 1 GenuineIntel-6-55-*\npmu core"
>     for (i = 0; i < 2000; i++) printf "event e.n%d event=%d,umask=%d\n", i, i % 100, i / 100
>     print "event e.last event=" last }' >big && sleep 2.1
> }
$ last() { attr --catalog big e.last; }
$ write 0x77 && last && packed=$(echo cache/evc/catalogs/*) && cp "$packed" good
#0 e.last  type=4 config=0x77
$ before=$(stat -c %i "$packed") && last && [ "$(stat -c %i "$packed")" = "$before" ]
#0 e.last  type=4 config=0x77

# A changed encoding in the cache is noticed, and the cache is made again.
$ sed 's/event=0x77/event=0x78/' good >"$packed" && ! cmp -s good "$packed" && last && cmp good "$packed"
#0 e.last  type=4 config=0x77

# So is damage in any block, and a cut anywhere.
$ all() { evc list --json --target $target --catalog big 'e.*' | md5sum; }
$ right=$(all); size=$(wc -c <good)
$ for at in 0 20 76 84 90 $(seq 100 8191 "$size"); do
>   cp good "$packed" && printf '\377\376' | dd of="$packed" bs=1 seek="$at" conv=notrunc 2>/dev/null
>   [ "$(all)" = "$right" ] || echo "damage at $at"
>   head -c "$at" good >"$packed"
>   [ "$(all)" = "$right" ] || echo "cut at $at"
> done

# A cache that others can write is replaced, and not read.
$ cp good "$packed" && chmod 666 "$packed" && last && stat -c %a "$packed"
#0 e.last  type=4 config=0x77
600

# Several at once leave one whole cache.
$ rm "$packed"; for i in 1 2 3 4; do evc --dump-attr --target $target --catalog big e.last >out$i & done; wait
$ cat out? | grep -c "^#0 e.last"; ls cache/evc/catalogs | wc -l; cmp good "$packed"
4
1

# A cache that cannot be written is no error.
$ (export XDG_CACHE_HOME=$PWD/big/under && last)
#0 e.last  type=4 config=0x77
$ rm "$packed" && (ulimit -f 8 && last) && ls cache/evc/catalogs
#0 e.last  type=4 config=0x77

# A text of the same size and modification time is still another text.
$ last && touch -r big then && write 0x79 && touch -r then big && last
#0 e.last  type=4 config=0x77
#0 e.last  type=4 config=0x79
