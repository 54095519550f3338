# IBS leaves out the kernel with swfilt, and filters loads by latency with ldlat, where it has them.
$ ibs=/sys/bus/event_source/devices/ibs_op
$ evc snapshot --target amd-zen4 >old
$ { cat old; echo $ibs/format/swfilt:config2:0; echo $ibs/format/ldlat:config1:0-11; } >swfilt
$ { cat swfilt; echo $ibs/caps/ldlat:1; } >ldlat
$ recipe() { evc mem --dump-attr --target "$@" >.dump && grep -E '^#|config[12]|exclude_kernel' .dump; }
$ recipe ./old
#0 ibs_op//
$ recipe ./swfilt --all-user
#0 ibs_op/swfilt=1/u
          exclude_kernel = 1
          config2 = 1
$ recipe ./swfilt --ldlat 256
warning: the least latency is ignored: 'ibs_op/swfilt=1/' has no filter for it
#0 ibs_op/swfilt=1/
          config2 = 1
$ recipe ./ldlat
#0 ibs_op/swfilt=1/
          config2 = 1
$ recipe ./ldlat --ldlat 128
#0 ibs_op/ldlat=128,swfilt=1/
          config1 = 0x80
          config2 = 1
$ recipe ./ldlat --ldlat 2048
#0 ibs_op/ldlat=2048,swfilt=1/
          config1 = 0x800
          config2 = 1
$ recipe ./ldlat --ldlat 127
error: AMD's IBS cannot filter by a latency of 127
hint: it takes 128 to 2048 cycles
[1]
$ recipe ./ldlat --ldlat 2049
error: AMD's IBS cannot filter by a latency of 2049
hint: it takes 128 to 2048 cycles
[1]
