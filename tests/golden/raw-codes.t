# A raw code is shown as the event that it is on the target, or gets a warning.
$ on intel-skylakex
$ attr r010e,cpu/r20d1/u,r53010e
#0 topdown-slots-issued  type=4 config=0x10e
#1 mem_load_retired.l3_miss:u  type=4 config=0x20d1 exclude_kernel=1 exclude_hv=1
#2 r53010e  [is topdown-slots-issued, with the bits 0x530000 that no field has] type=4 config=0x53010e
$ attr r700010e
warning: this raw code matches no event that evc knows on cpu
  r700010e
  ^~~~~~~~
hint: it is cpu/topdown-slots-issued,cmask=7/
#0 cpu/topdown-slots-issued,cmask=7/  type=4 config=0x700010e
$ attr r77ee
warning: this raw code matches no event that evc knows on cpu
  r77ee
  ^~~~~
hint: it is cpu/event=0xee,umask=0x77/
#0 cpu/event=0xee,umask=0x77/  type=4 config=0x77ee
$ on arm64-neoverse-n1
$ attr r11,r7777
warning: this raw code matches no event that evc knows on armv8_pmuv3_0
  r11,r7777
      ^~~~~
#0 r0011  [is cpu_cycles] type=4 config=0x11
#1 r7777  type=4 config=0x7777

# Fields and TYPE:CONFIG are not raw codes.
$ on intel-skylakex
$ attr cpu/event=0xee,umask=0x77/,4:0x77ee
#0 cpu/event=0xee,umask=0x77/  type=4 config=0x77ee
#1 cpu/event=0xee,umask=0x77/  type=4 config=0x77ee
