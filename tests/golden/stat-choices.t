# --cputype chooses among the PMUs that have an event. One that names its PMU keeps it.
$ evc --dump-attr --target intel-alderlake --cputype atom -e cycles,r3c,cpu_core/cycles/,faults | grep '  pmu'
  pmu     cpu_atom
  pmu     cpu_atom
  pmu     cpu_core
  pmu     software
$ evc --dump-attr --target intel-alderlake --cputype atom --strict -e topdown-heavy-ops
error: it is an event of cpu_core, and only cpu_atom is counted
  topdown-heavy-ops
  ^~~~~~~~~~~~~~~~~
[1]
$ evc --dump-attr --target intel-alderlake --cputype atom -M Default | grep '  pmu' | sort -u
  pmu     cpu_atom
$ evc --dump-attr --target intel-alderlake --cputype big -e cycles
error: this target has no PMU or core type called 'big'
hint: `evc list pmu` shows its PMUs
[1]
$ evc --dump-attr --target intel-skylakex --pmu-filter uncore_imc_1 -e cas_count_read | grep '  pmu'
  pmu     uncore_imc_1

# Two metrics share a group, have one each, or have none.
$ for o in --strict --metric-no-merge --metric-no-group; do echo "$o"; evc --dump-attr --target intel-skylakex $o -M 'a=instructions/cycles,b=branches/cycles' | grep -e '^#' -e 'led by'; done
--strict
#0 instructions
#1 cycles
  group   led by #0
#2 branches
  group   led by #0
--metric-no-merge
#0 instructions
#1 cycles
  group   led by #0
#2 branches
#3 cycles
  group   led by #2
--metric-no-group
#0 instructions
#1 cycles
#2 branches

# The default clock of CPUs is cpu-clock.
$ evc --dump-attr --target intel-skylakex --default -a | grep '^#0'
#0 cpu-clock
$ evc --dump-attr --target intel-skylakex --default | grep '^#0'
#0 task-clock

# --table has a line for each run.
$ evc stat -r 3 --table -e faults:u true 2>&1 | grep -c ') #'
3
$ evc stat --table -e faults:u true
error: --table lists the runs of -r
hint: add -r with 2 runs or more
[125]

# --require-counts keeps the command's status, unless a count is missing.
$ evc stat -o /dev/null --require-counts -e faults:u false
[1]
$ evc stat -o /dev/null --require-counts -r 2 -e faults:u,software/config=999/u true
error: --require-counts: software/config=999/u is not supported
[125]
