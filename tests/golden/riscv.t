$ on riscv-sifive-u74
$ attr 'cycles,L1-dcache-load-misses,cpu/event=0x4200/,r8000000000000005'
#0 cycles  type=0 config=0
#1 L1-dcache-load-misses  type=3 config=0x10000
#2 cpu/event=0x4200/  type=4 config=0x4200
#3 fw_set_timer  type=4 config=0x8000000000000005
$ attr 'tx-start'
#0 tx-start  <not supported> this CPU has no transaction counters
