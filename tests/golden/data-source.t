# Where a sample's data came from, in perf's words.
$ evc decode --data-src 0x3c68080042
Remote PMEM hit
  operation  LOAD
  tlb        L1 or L2 hit
  lock       No
$ evc decode --data-src --json 0x3c68080042 0x102290800042 0x1e04402042 0x106310000082 0x20001000044 0
{"spec":"0x3c68080042","level":"Remote PMEM hit","operation":"LOAD","snoop":"N/A","tlb":"L1 or L2 hit","lock":"No","block":"N/A","remote":true}
{"spec":"0x102290800042","level":"Remote node, same socket L1 hit","operation":"LOAD","snoop":"HitM","tlb":"Walker miss","lock":"No","block":"N/A","remote":true}
{"spec":"0x1e04402042","level":"Remote RAM (1 hop) hit","operation":"LOAD","snoop":"Miss","tlb":"N/A","lock":"No","block":"N/A","remote":true}
{"spec":"0x106310000082","level":"Remote node, same socket L1 miss","operation":"LOAD","snoop":"Fwd","tlb":"Fault miss","lock":"No","block":"N/A","remote":true}
{"spec":"0x20001000044","level":"N/A","operation":"STORE","snoop":"N/A","tlb":"N/A","lock":"N/A","block":"Data","remote":false}
{"spec":"0","level":"N/A","operation":"N/A","snoop":"N/A","tlb":"N/A","lock":"No","block":"N/A","remote":false}

# The old level bits count only where there is no level number.
$ evc decode --data-src 0x68100142 0x268100442 0x68102042 0x68100542 | grep -v '^ '
L1 hit
L1 hit
Remote RAM (1 hop) hit
L1 or L2 hit

# What has no meaning yet is shown.
$ evc decode --data-src 0x8000000000042 0x400200000042 0x382200000042
N/A
  operation  LOAD
  lock       No
  unknown    0x8000000000000
L1 hit
  operation  LOAD
  lock       No
  unknown    0x400000000000
Remote L1 hit
  operation  LOAD
  lock       No
  unknown    0x380000000000

# The same bits mean other things in the layout that was proposed first.
$ evc decode --data-src --layout lvlx 0x1200000042 0x400000042 0x800000082 0x200000842 0x200002042 0x2000000142
Remote PMEM hit
  operation  LOAD
  lock       No
L4 hit
  operation  LOAD
  lock       No
RAM miss
  operation  LOAD
  lock       No
Remote L3 hit
  operation  LOAD
  lock       No
Remote RAM (1 hop) hit
  operation  LOAD
  lock       No
L1 hit
  operation  LOAD
  lock       No
  unknown    0x2000000000
$ evc decode --data-src 0x1200000042 | head -n 1
CXL hit
$ evc decode --data-src --layout guess 0
error: --layout is merged or lvlx, and not 'guess'
[2]

$ evc decode --data-src 3c68080042 0x10000000000000000
error: a data source is a number of 64 bits
  3c68080042
  ^~~~~~~~~~
hint: write hex with 0x before it, which perf script leaves out
error: a data source is a number of 64 bits
  0x10000000000000000
  ^~~~~~~~~~~~~~~~~~~
hint: write hex with 0x before it, which perf script leaves out
[1]
$ printf '0x142\nwhat\n' | evc decode --data-src --json -f -
{"spec":"0x142","level":"L1 hit","operation":"LOAD","snoop":"N/A","tlb":"N/A","lock":"No","block":"N/A","remote":false}
{"spec":"what","error":{"message":"a data source is a number of 64 bits","begin":0,"end":4,"hint":"write hex with 0x before it, which perf script leaves out","code":"other"}}
[1]

# The level below L1, and the first and last regions.
$ evc decode --data-src 0xe00080042 0x800600000042 0x3c01a00000042
L0 hit
  operation  LOAD
  lock       No
L3 hit
  operation  LOAD
  lock       No
  region     Local CA shared cache
RAM hit
  operation  LOAD
  lock       No
  region     Memory region 7
