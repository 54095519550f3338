# A virtual machine may list mem-loads though it has no PEBS, and then has no recipe for loads.
$ evc snapshot --target intel-sapphirerapids | sed -e '/mem-stores/d' -e 's/max_precise:3/max_precise:0/' >vm
$ evc mem --target vm --dump-attr
error: this target cannot sample loads and stores: ldlat-loads needs Intel's PEBS (the event mem-loads); ldlat-stores needs Intel's PEBS (the event mem-stores); mem-ldst needs AMD's IBS (the PMU ibs_op); a virtual machine seldom has such hardware
hint: -e minor-faults gives the addresses of first touches, with no levels
[1]
$ evc mem --target vm -e list
ldlat-loads   load        <not supported> it needs Intel's PEBS
ldlat-stores  store       <not supported> it needs Intel's PEBS
mem-ldst      load,store  <not supported> it needs AMD's IBS
No recipe works here. -e minor-faults gives addresses, with no levels.
