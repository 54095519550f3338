# Each --model adds to the others, and each must match.
$ put x86/mapfile.csv GenuineIntel-6-FD,v1,lake,core GenuineIntel-6-FE,v1,pond,core GenuineIntel-6-FF,v1,sea,core
$ for model in lake pond sea; do put x86/$model/e.json '[{"EventName": "a", "EventCode": "1"}]'; done
$ import --model sea --model 'l*' --model lake x86 | grep ^model
model x86 lake
model x86 sea
$ import --model lak --model sea x86
x86: error: no model that matches 'lak' has events
[1]
$ import –model sea x86
evc-import: error: '–model' begins with a typeset dash, and an option with '-'; see evc-import --help
[2]

# A write that fails leaves the old file, and no other.
$ put x86/lake/e.json "[{\"EventName\": \"a\", \"BriefDescription\": \"$(printf %09000d 0)\"}]"
$ put out/old before && put out/x86/events/lake.catalog before
$ short() { (ulimit -f 4 && import "$@") 2>&1 | cat; }
$ short -o out/old x86
out/old: error: cannot write it: File too large
$ short -o out/new x86
out/new: error: cannot write it: File too large
$ short --split out x86
out/x86/events/lake.catalog: error: cannot write it: File too large
$ grep -r . out | sort
out/old:before
out/x86/events/lake.catalog:before

# A file that is replaced keeps its permissions, and a link stays one.
$ chmod 640 out/old && ln -s old out/link && import -o out/link --model sea x86
$ stat -c '%a %F' out/old out/link; grep ^model out/old
640 regular file
777 symbolic link
model x86 sea
$ (umask 027 && import -o out/new x86) && stat -c %a out/new
640
$ import -o /dev/stdout --model sea x86 | grep ^model
model x86 sea

# Nothing that is printed is lost in silence.
$ import -o /dev/full x86
/dev/full: error: cannot write it: No space left on device
[1]
$ import x86 >/dev/full
standard output: error: cannot write it: No space left on device
[1]
$ import --help >/dev/full
standard output: error: cannot write it: No space left on device
[1]
$ import --version >/dev/full
standard output: error: cannot write it: No space left on device
[1]

# What evc-import wrote ends with a newline, so one that does not is refused.
$ head -c -2 out/old >cut.catalog && evc --dump-attr --target intel-skylakex --catalog cut.catalog cs
error: the catalog cut.catalog is cut short: it ends in mid-line
hint: import it again; or if its last line is whole, end that with a newline
[1]
