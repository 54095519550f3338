# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Types lines into bash and zsh on a terminal, presses Tab, and checks what each line became.
set -eu
completions=$(cd "$(dirname "$0")/../../completions" && pwd)
PATH=$(dirname "${EVC:?must name the evc binary}"):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME="$scratch" TERM=dumb LC_ALL=C INPUTRC=/dev/null

for program in bash zsh script; do
	command -v $program >/dev/null || { echo "SKIP live/completion: $program is not installed" && exit 77; }
done

printf '/sys/bus/event_source/devices/box/%s\n' type:9 format/event:config:0-7 \
	format/chip:config:8-15 events/ticks:event=1 'events/heat:event=2,chip=?' >'my machine'
: >inputs.txt

# What Tab must add is between the bars.
cat >cases <<'END'
evc sna|pshot |
evc task-cl|ock|
evc list --raw|-dump |
evc list --sea|rch |
evc list transac|tion |
evc --dump-at|tr |
evc list --cpuid skylak|e|
evc --target intel-haswell --cpuid skylakex mem_load_retired.l3_m|iss|
evc list --target intel-skyl|akex |
evc list --target=arm64-big|little |
evc list --target amd-zen4 --pmu ibs_f|etch |
evc stat -e cs,page-f|aults|
evc stat --event=cs,minor-f|aults|
evc stat -e cs whoam|i |
evc stat -M cpus_util|ized|
evc --target amd-zen4 --metrics=ipc,smt_con|tention|
evc explain --target intel-haswell -M ghz,TopdownL|1|
evc cs -- whoam|i |
evc cs -- cat inputs.t|xt |
evc cs,no-such-ev||
evc --target power9 \{cs,instr|uctions|
evc --target intel-skylakex mem_load_retired.l3_m|iss|
evc --target=intel-alderlake cs,cpu_at|om/|
evc --target intel-skylakex cpu/event=1,uma|sk=|
evc --target intel-skylakex cpu/event=1/u,uncore_imc/cas_count_r|ead|
evc --target power9 cycles/call-g|raph|
evc --target 'my machine' box/tic|ks|
evc --target my\ machine box/he|at,chip=|
END
tr -d '|' <cases >expected

# Control-T records the line and clears it.
cat >bashrc <<END
. '$completions/evc.bash'
bind -x '"\C-t": printf "%s\n" "\$READLINE_LINE" >>bash.out; READLINE_LINE='
END
cat >.zshrc <<END
fpath=('$completions' \$fpath)
autoload -U compinit && compinit -u -D
record() { print -r -- "\$BUFFER" >>zsh.out; BUFFER= }
zle -N record && bindkey -e && bindkey '^T' record
END

# try SHELL COMMAND QUOTE: bash closes a quote after the last word, and zsh leaves it open.
try() {
	{
		awk -F'|' '{ printf "%s\t\024", $1 }' cases
		printf "evc '{cs,page-f\t\024exit\n"
	} | ZDOTDIR=$scratch script -qec "$2" /dev/null >terminal || cat terminal
	{ cat expected && echo "evc '{cs,page-faults$3"; } | diff -u - "$1.out"
}

try bash 'bash --rcfile bashrc -i' "'"
try zsh 'zsh -d -i' ''
