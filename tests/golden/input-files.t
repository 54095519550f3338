# Each -f is read.
$ on s390-z15
$ put a cs && put b faults && attr -f a -f b
#0 context-switches  type=1 config=3
#0 page-faults  type=1 config=2
$ put a type=1,config=3 && put b type=1,config=2 && evc decode --target s390-z15 --json -f a -f b | cut -d '"' -f 4
type=1,config=3
type=1,config=2

# An option that can have only one input says which it drops.
$ attr --target power9 cs
warning: --target takes one value, so 'power9' replaces 's390-z15'
#0 context-switches  type=1 config=3

# A backslash joins lines, but not in a comment.
$ printf '{cs,\\\r\n  faults} \\ \n:u\n# C:\\\ndummy\n' >joined && attr -f joined
#0 context-switches:u  [group as its leader] type=1 config=3 exclude_kernel=1 exclude_hv=1
#1 page-faults:u  [group led by #0] type=1 config=2 exclude_kernel=1 exclude_hv=1
#0 dummy  type=1 config=9

$ : >empty && attr -f empty
warning: empty is empty, or has only comments
$ echo '# cs' | attr -f -
warning: the standard input is empty, or has only comments

# A long line fails alone, and an endless one ends the file.
$ long() { head -c 1100000 /dev/zero | tr '\0' "$1"; }
$ (long a; printf '\ncs\n') | attr -f -
error: the input is over 1 MiB
#0 context-switches  type=1 config=3
[1]
$ yes | tr -d '\n' | attr -f -
error: the input is over 1 MiB
error: the standard input has a line of over 16 MiB
hint: put one input on each line
[1]
$ yes "\\" | attr -f -
error: the standard input has a line of over 16 MiB
hint: put one input on each line
[1]
$ attr -f /dev/zero
error: /dev/zero is not UTF-8 text: it has a NUL byte
hint: if it is UTF-16, save it again as UTF-8
[1]
$ (printf type=1; long ' '; echo config=3) | evc decode --target s390-z15 -f -
error: this line is over 1 MiB
hint: name the file without -f
[1]
$ yes cs | evc --dump-attr --target s390-z15 -f - >/dev/full
error: cannot write the output: No space left on device
[1]
