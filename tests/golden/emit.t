# The tables of each language, without the code around them.
$ rows() { evc emit "$@" | sed -n '/^[[:space:]]*\/\/ 0: /,/^[]}];*$/p'; }
$ rows --target intel-skylakex '{cycles,mem_load_retired.l1_miss}:u'
	// 0: "cycles"
	// type=0 config=0 disabled=1 exclude_kernel=1 exclude_hv=1
	{
		/* name          */ "cycles",
		/* leader        */ 0,
		/* output        */ 0,
		/* kind          */ 0,
		/* configs       */ { 0, 0, 0, 0, 0 },
		/* bp_type       */ 0,
		/* flags         */ 0x61,
		/* lookup        */ 0 /* none */,
		/* source        */ "",
		/* cpu           */ "",
		/* filter        */ "",
		/* scale         */ 1.0,
		/* uncore        */ false,
		/* per_package   */ false,
		/* gauge         */ false,
		/* one_core_type */ false,
		/* inherit_typed */ false,
	},
	// 1: "mem_load_retired.l1_miss"
	// type="cpu" config=0x8d1 exclude_kernel=1 exclude_hv=1
	{
		/* name          */ "mem_load_retired.l1_miss",
		/* leader        */ 0,
		/* output        */ 1,
		/* kind          */ 0,
		/* configs       */ { 0x8d1, 0, 0, 0, 0 },
		/* bp_type       */ 0,
		/* flags         */ 0x60,
		/* lookup        */ 1 /* the PMU, in type */,
		/* source        */ "cpu",
		/* cpu           */ "GenuineIntel-6-55-4",
		/* filter        */ "",
		/* scale         */ 1.0,
		/* uncore        */ false,
		/* per_package   */ false,
		/* gauge         */ false,
		/* one_core_type */ false,
		/* inherit_typed */ false,
	},
};
$ rows --lang rust --target intel-alderlake cpu_atom/cycles/
    // 0: "cpu_atom/cycles/"
    // type=0 config="cpu_atom"<<32|0 disabled=1
    Event {
        name: "cpu_atom/cycles/",
        leader: 0,
        output: 0,
        kind: 0,
        configs: [0, 0, 0, 0, 0],
        bp_type: 0,
        flags: 0x1,
        lookup: Lookup::PmuInConfig,
        source: "cpu_atom",
        cpu: "",
        filter: "",
        scale: 1.0,
        uncore: false,
        per_package: false,
        gauge: false,
        one_core_type: true,
        inherit_typed: false,
    },
];
$ rows --lang go --target intel-skylakex uncore_imc_0/cas_count_read/
	// 0: "uncore_imc_0/cas_count_read/"
	// type="uncore_imc_0" config=0x304 disabled=1
	{
		Name:         "uncore_imc_0/cas_count_read/",
		Leader:       0,
		Output:       0,
		Kind:         0,
		Configs:      [5]uint64{0x304, 0, 0, 0, 0},
		BpType:       0,
		Flags:        0x1,
		Lookup:       PMUInType,
		Source:       "uncore_imc_0",
		CPU:          "GenuineIntel-6-55-4",
		Filter:       "",
		Scale:        6.103515625e-05,
		Uncore:       true,
		PerPackage:   false,
		Gauge:        false,
		OneCoreType:  false,
		InheritTyped: false,
	},
}

# How each architecture's CPU is known.
$ facts() { evc emit --target "$@" | sed -n '/_facts\[\] = /,/NULL/p' | sed '1d;$d'; }
$ facts intel-skylakex r1
	{ "GenuineIntel-6-55-4", "/proc/cpuinfo", "vendor_id", "GenuineIntel" },
	{ "GenuineIntel-6-55-4", "/proc/cpuinfo", "cpu family", "6" },
	{ "GenuineIntel-6-55-4", "/proc/cpuinfo", "model", "85" },
	{ "GenuineIntel-6-55-4", "/proc/cpuinfo", "stepping", "0|1|2|3|4" },
$ facts amd-zen4 r1
	{ "AuthenticAMD-25-11-1", "/proc/cpuinfo", "vendor_id", "AuthenticAMD" },
	{ "AuthenticAMD-25-11-1", "/proc/cpuinfo", "cpu family", "25" },
	{ "AuthenticAMD-25-11-1", "/proc/cpuinfo", "model", "17" },
$ facts power9 r1
	{ "0x004e1202", "/proc/cpuinfo", "revision", "*(pvr 004e *" },
$ facts s390-z15 tx-commit
	{ "IBM,8561,704,T01,3.6,002f", "/proc/sysinfo", "Type", "8561" },
$ facts s390-z15 cycles

# The same input gives the same file.
$ evc emit --target intel-alderlake -o a.h cycles,faults
$ evc emit --target intel-alderlake cycles,faults | cmp - a.h

# What such code could not count as evc does is refused, and an old file stays.
$ evc emit --target power9 -o a.h duration_time
error: cannot emit 'duration_time': it is no event of the kernel's
  duration_time
  ^~~~~~~~~~~~~
hint: use clock_gettime() or getrusage()
[1]
$ evc emit --target intel-alderlake cycles,faults | cmp - a.h
$ evc emit --target intel-skylakex cycles:P
error: cannot emit 'cycles:P': :P is settled by trial on the running kernel
  cycles:P
  ^~~~~~~~
hint: write :p, :pp or :ppp
[1]
$ evc emit --target intel-skylakex cpum_cf/TX_C_TEND/
error: cannot emit 'cpum_cf/TX_C_TEND/': cpum_cf is the counter facility of IBM Z; this target is x86
  cpum_cf/TX_C_TEND/
  ^~~~~~~~~~~~~~~~~~
[1]
$ evc emit --target intel-skylakex intel_pt//
error: cannot emit 'intel_pt//': its PMU writes a trace, and emitted code only counts
  intel_pt//
  ^~~~~~~~~~
[1]
$ evc emit --target power9 --lang java faults
error: cannot emit the language 'java'
hint: choose c, rust or go
[1]
$ evc emit --target power9 --prefix 'a;b' faults
error: 'a;b' cannot be a prefix
hint: write lower-case words with _ between them, as in l2_cache
[1]
$ evc emit --target power9 --lang go --prefix func faults
error: the prefix 'func' is taken in go
hint: choose another
[1]
$ evc emit
error: there are no events to emit
hint: try `evc emit page-faults:u`
[2]

# Without --lang, the file's suffix tells the language.
$ for lang in c:h rust:rs go:go; do
>   evc emit --target power9 -o out.${lang#*:} cs
>   evc emit --target power9 --lang ${lang%:*} cs | cmp - out.${lang#*:}
> done
$ evc emit --target power9 --lang c -o out.rs cs && cmp out.h out.rs
$ evc emit --target power9 -o OUT.RS cs && evc emit --target power9 --lang Rust cs | cmp - OUT.RS

# What has no effect on the code is reported, once for each typed event.
$ warnings() { evc emit --target "$@" >/dev/null; }
$ warnings intel-alderlake cycles/period=1000/
warning: emitted code only counts, so it leaves out period=
  cycles/period=1000/
  ^~~~~~~~~~~~~~~~~~~
hint: to sample, set the fields that `evc --dump-attr` shows in the attr
$ warnings intel-skylakex 'cycles/freq=99,call-graph=dwarf,time,nr=5,overwrite/S'
warning: emitted code only counts, so it leaves out freq=, time, call-graph=, nr=, overwrite and :S
  cycles/freq=99,call-graph=dwarf,time,nr=5,overwrite/S
  ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: to sample, set the fields that `evc --dump-attr` shows in the attr
$ warnings intel-skylakex 'r1/call-graph=lbr/,r2/max-stack=4,branch_type=any/'
warning: emitted code only counts, so it leaves out call-graph=
  r1/call-graph=lbr/,r2/max-stack=4,branch_type=any/
  ^~~~~~~~~~~~~~~~~~
hint: to sample, set the fields that `evc --dump-attr` shows in the attr
warning: emitted code only counts, so it leaves out call-graph=, max-stack= and branch_type=
  r1/call-graph=lbr/,r2/max-stack=4,branch_type=any/
                     ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: to sample, set the fields that `evc --dump-attr` shows in the attr
$ warnings intel-skylakex 'cycles/aux-output,aux-sample-size=64,aux-action=pause/'
warning: emitted code only counts, so it leaves out aux-output, aux-sample-size= and aux-action=
  cycles/aux-output,aux-sample-size=64,aux-action=pause/
  ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: to sample, set the fields that `evc --dump-attr` shows in the attr
$ warnings intel-skylakex 'cycles/percore,metric-id=c,@sink/p'
warning: a count has no precision, so emitted C opens this without :p
  cycles/percore,metric-id=c,@sink/p
  ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: the attr keeps precise_ip, which x86 takes only with a sample period
warning: emitted code leaves out percore, as it has no count for each CPU
  cycles/percore,metric-id=c,@sink/p
  ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
warning: emitted code leaves out metric-id=, as it has no formulas
  cycles/percore,metric-id=c,@sink/p
  ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
warning: emitted code leaves out the @ term, which is for a driver that writes a trace
  cycles/percore,metric-id=c,@sink/p
  ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
$ warnings intel-skylakex '{cycles,instructions}:W,uncore_imc_0/cas_count_read,inherit/'
warning: emitted code leaves out :W, and fails if the group does not fit
  {cycles,instructions}:W,uncore_imc_0/cas_count_read,inherit/
          ^~~~~~~~~~~~
hint: split a group that may be too large
warning: emitted code leaves out inherit, as this event counts no task
  {cycles,instructions}:W,uncore_imc_0/cas_count_read,inherit/
                          ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
$ warnings intel-skylakex mem:0x1000/period=1/
warning: emitted code only counts, so it leaves out period=
  mem:0x1000/period=1/
  ^~~~~~~~~~~~~~~~~~~~
hint: to sample, set the fields that `evc --dump-attr` shows in the attr

# Neither a period that was not typed nor a term that asks for nothing is a loss.
$ warnings intel-skylakex 'mem_load_retired.l1_miss,mem:0x1000,cycles/call-graph=no,time=0/'
