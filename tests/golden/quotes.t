# perf passes over the quotes that a script leaves around events.
$ on intel-skylakex
$ attr "'{faults,cs}'"
#0 page-faults  [group as its leader] type=1 config=2
#1 context-switches  [group led by #0] type=1 config=3
$ attr '"{faults,cs}:u"'
#0 page-faults:u  [group as its leader] type=1 config=2 exclude_kernel=1 exclude_hv=1
#1 context-switches:u  [group led by #0] type=1 config=3 exclude_kernel=1 exclude_hv=1
$ attr "'{faults,cs}':u"
#0 page-faults:u  [group as its leader] type=1 config=2 exclude_kernel=1 exclude_hv=1
#1 context-switches:u  [group led by #0] type=1 config=3 exclude_kernel=1 exclude_hv=1
$ attr "dummy,'{faults,cs}','{cs,faults}'"
#0 dummy  type=1 config=9
#1 page-faults  [group as its leader] type=1 config=2
#2 context-switches  [group led by #1] type=1 config=3
#3 context-switches  [group as its leader] type=1 config=3
#4 page-faults  [group led by #3] type=1 config=2
$ attr '"faults,cs:k"'
#0 page-faults  type=1 config=2
#1 context-switches:k  type=1 config=3 exclude_user=1 exclude_hv=1
$ attr "\"'{faults,cs}'\""
#0 page-faults  [group as its leader] type=1 config=2
#1 context-switches  [group led by #0] type=1 config=3
$ attr "'cpu/event=0x3c,umask=1/u'"
#0 cpu/bus-cycles/u  type=4 config=0x13c exclude_kernel=1 exclude_hv=1
$ attr "\"cpu/event=0x3c,name='a,b'/\""
#0 cpu/cpu-cycles/  type=4 config=0x3c
$ attr "'faults:u'"
#0 page-faults:u  type=1 config=2 exclude_kernel=1 exclude_hv=1

# A name may need its quotes.
$ put a.catalog 'evc-catalog 1' 'model x86 a' 'cpu 1 *' 'pmu core' 'event a:request=all event=0x99'
$ attr --catalog a.catalog "'a:request=all':u"
#0 'a:request=all':u  type=4 config=0x99 exclude_kernel=1 exclude_hv=1

# The caret still finds its place.
$ attr "'{faults,cs}',csx"
error: unknown event 'csx'
  '{faults,cs}',csx
                ^~~
hint: did you mean 'cs'?
[1]
$ attr "'{faults,cs'"
error: this group is not closed
  '{faults,cs'
   ^
hint: end it with '}'
[1]
$ attr "'{faults,cs}"
error: this quote is not closed
  '{faults,cs}
  ^
[1]
