$ on s390-z15
$ attr 'cycles,cpum_cf/TX_C_TEND/,cpum_cf/tx_nc_tend/,cpum_cf/event=0xf3/,cpum_sf/SF_CYCLES_BASIC/'
#0 cycles  type=0 config=0
#1 TX_C_TEND  type=23 config=0x8c
#2 TX_NC_TEND  type=23 config=0x8d
#3 TX_NC_TABORT  type=23 config=0xf3
#4 cpum_sf/SF_CYCLES_BASIC/  type=4 config=0xb0000

# Transactions are sums of cpum_cf's five counters.
$ attr 'tx-commit'
#0 TX_C_TEND  type=23 config=0x8c
#1 TX_NC_TEND  type=23 config=0x8d
$ attr 'tx-abort'
#0 TX_NC_TABORT  type=23 config=0xf3
#1 TX_C_TABORT_SPECIAL  type=23 config=0xf5
#2 TX_C_TABORT_NO_SPECIAL  type=23 config=0xf4
$ attr 'transaction-start'
#0 TX_C_TEND  type=23 config=0x8c
#1 TX_NC_TEND  type=23 config=0x8d
#2 TX_NC_TABORT  type=23 config=0xf3
#3 TX_C_TABORT_SPECIAL  type=23 config=0xf5
#4 TX_C_TABORT_NO_SPECIAL  type=23 config=0xf4
$ attr -T
#0 task-clock  [scale 1e-06] [unit msec] type=1 config=1
#1 instructions  type=0 config=1
#2 cycles  type=0 config=0
#3 TX_C_TEND  type=23 config=0x8c
#4 TX_NC_TEND  type=23 config=0x8d
#5 TX_NC_TABORT  type=23 config=0xf3
#6 TX_C_TABORT_SPECIAL  type=23 config=0xf5
#7 TX_C_TABORT_NO_SPECIAL  type=23 config=0xf4
#8 TX_NC_TABORT  [group as its leader] [it may leave its group, if that does not fit] type=23 config=0xf3
#9 TX_C_TABORT_SPECIAL  [group led by #8] [it may leave its group, if that does not fit] type=23 config=0xf5
#10 TX_C_TABORT_NO_SPECIAL  [group led by #8] [it may leave its group, if that does not fit] type=23 config=0xf4
#11 TX_C_TEND  [group led by #8] [it may leave its group, if that does not fit] type=23 config=0x8c
#12 TX_NC_TEND  [group led by #8] [it may leave its group, if that does not fit] type=23 config=0x8d
#13 TX_NC_TABORT  [group led by #8] [it may leave its group, if that does not fit] type=23 config=0xf3
#14 TX_C_TABORT_SPECIAL  [group led by #8] [it may leave its group, if that does not fit] type=23 config=0xf5
#15 TX_C_TABORT_NO_SPECIAL  [group led by #8] [it may leave its group, if that does not fit] type=23 config=0xf4
metric tx_abort_rate
$ attr 'tx-conflict,tx-capacity,le-start'
#0 tx-conflict  <not supported> IBM Z counts aborts, but not their reasons; tx-abort counts them all
#1 tx-capacity  <not supported> IBM Z counts aborts, but not their reasons; tx-abort counts them all
#2 le-start  <not supported> IBM Z has no lock elision in hardware
