# A file that ends in mid-line may be cut short, or an editor may have saved it so. It is read
# whole, with a warning.
$ on intel-skylakex
$ put mine.catalog 'evc-catalog 1' 'model x86 skylakex' 'cpu 32 GenuineIntel-6-55-[01234]' 'pmu core'
$ printf 'event mem_load_retired.l3_miss event=0xd1,umask=0x2' >>mine.catalog
$ attr --catalog mine.catalog mem_load_retired.l3_miss
warning: mine.catalog:5: the file ends in mid-line, so it may be cut short and its encodings wrong
hint: if this line is whole, end it with a newline: event mem_load_retired.l3_miss event=0xd1,umask=0x2
#0 mem_load_retired.l3_miss  type=4 config=0x2d1
$ printf '0\n  ' >>mine.catalog && attr --catalog mine.catalog mem_load_retired.l3_miss
#0 mem_load_retired.l3_miss  type=4 config=0x20d1

$ on cut.txt
$ printf 'box/type:9\nbox/format/event:config:0-7\nbox/events/a:event=0x2' >cut.txt && attr box/a/
warning: cut.txt:3: the file ends in mid-line, so it may be cut short and its encodings wrong
hint: if this line is whole, end it with a newline: box/events/a:event=0x2
#0 box/a/  type=9 config=2
$ printf '0\r' >>cut.txt && attr box/a/
#0 box/a/  type=9 config=0x20

# A file with no end is refused.
$ evc --dump-attr --target /dev/zero cs
error: the snapshot /dev/zero is over 64 MiB
[1]
$ yes | evc --dump-attr --target intel-skylakex --catalog /dev/stdin cs
error: the catalog /dev/stdin is over 64 MiB
[1]
$ evc decode /dev/zero
error: /dev/zero is neither a perf.data nor UTF-8 text: it has a NUL byte
hint: save UTF-16 again as UTF-8, and pass an attr's bytes through `xxd -p`
[1]
$ yes | evc decode --target intel-skylakex
error: this text is over 64 MiB long
hint: keep the lines that have attrs
[1]
$ evc mem -i /dev/zero
error: '/dev/zero' is not a perf.data file: it does not begin with PERFILE2
hint: give what perf record or evc mem -o wrote, unpacked if it is in an archive
[1]
