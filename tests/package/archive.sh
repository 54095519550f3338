# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The source archive builds with a compiler and CMake alone, and each choice of a build holds.
. "$(dirname "$0")/../support/install.sh"
need cmake make ninja gcc g++ clang aarch64-linux-gnu-gcc pkg-config python3 readelf

archive=$("$root/scripts/dist" first)
[ "$archive" = "$scratch/first/evc-$version.tar.gz" ] || fail "the archive is $archive"
tar -xf "$archive"
source=$scratch/evc-$version
! grep -rlF -e "$root/" -e "${TMPDIR:-/tmp}/tmp." "$source" || fail "those hold a path of this machine"

# The same sources give the same bytes, from another folder and with another umask.
cp -R "$source" copy
cp -R "$root/scripts" copy
time=$(stat -c %Y "$source/LICENSE")
cmp "$archive" "$(umask 077 && SOURCE_DATE_EPOCH=$time copy/scripts/dist second)"

# A change to a table is not lost to the packed copy.
echo '# changed' >>copy/arch/x86/events/skylake.catalog
says 'generated/ is not used' cmake -S copy -B changed

# A machine with these programs, on which no optional header is found or can be included.
mkdir bin headers headers/elfutils headers/traceevent
for program in cmake ninja gcc as ld ar ranlib nm objcopy uname; do
	ln -s "$(command -v $program)" bin
done
for header in gelf.h libelf.h dwarf.h elfutils/libdw.h traceevent/event-parse.h zstd.h jansson.h; do
	echo '#error this machine lacks it' >headers/$header
done
quietly env PATH="$scratch/bin" cmake -S "$source" -B small -G Ninja -DCMAKE_C_COMPILER=gcc \
	-DCMAKE_MAKE_PROGRAM="$scratch/bin/ninja" -DCMAKE_IGNORE_PATH='/usr/include;/usr/bin;/bin' \
	-DCMAKE_C_FLAGS="-I$scratch/headers" -DCMAKE_C_FLAGS_RELWITHDEBINFO=-O2 -DEVC_WERROR=ON -DEVC_TABLES=x86-core
quietly env PATH="$scratch/bin" cmake --build small --parallel "$(nproc)"
! grep -E '^(BISON|FLEX|PKG_CONFIG)_EXECUTABLE.*=/' small/CMakeCache.txt || fail "those were used"
rm -r headers/*

# reconfigure OPTION... changes that build, which compiles only the files that the options are for.
reconfigure() {
	quietly cmake small -UCMAKE_IGNORE_PATH "$@"
	quietly cmake --build small --parallel "$(nproc)" --target evc-cli evc-shared
}

# Tables. What is kept is as in the full build, and what is not says so.
core_events() {
	for pmu in cpu cpu_core cpu_atom cpu_lowpower; do
		"$1" list vendor --json --target "$2" --pmu $pmu 2>/dev/null || true
	done
}
for cpu in $(small/evc list target --names); do
	core_events "$EVC" "$cpu" >all
	core_events small/evc "$cpu" | cmp - all || fail "$cpu has other core events"
	cat all >>compared
done
[ "$(grep -c '"name"' compared)" -gt 15000 ] || fail "few events were compared"

dump() {
	small/evc --dump-attr --target "$@"
}
choice='(EVC_TABLES=x86-core)'
for event in unc_m_cas_count.rd uncore_imc/unc_m_cas_count.rd/ UNC_M_CAS_COUNT:RD pm_run_cyc; do
	refuses "$choice" dump intel-skylakex $event
done
says "leaves out the uncore tables of x86 $choice" small/evc list --target intel-skylakex
says "leaves it out $choice" dump intel-skylakex -M tma_retiring
says '#1 cycles' dump intel-skylakex -M ipc
for target in power9 graviton3 arm64-biglittle; do
	refuses "$choice" dump $target cycles
done
# x86 has events of this name too.
says "leaves out the tables of arm64 $choice" dump "$root/arch/arm64/targets/arm64-neoverse-n1.txt" \
	inst_retired.any

# What needs each optional library.
echo 'namespace ns { int walk() { return 1; } } int main() { return ns::walk(); }' >walk.cc
id=0123456789012345678901234567890123456789
quietly g++ -g -fPIE -pie -Wl,--build-id=0x$id walk.cc -o walk
for form in plain zstd; do
	python3 "$root/tests/package/recording.py" "$scratch/walk" $id \
		"$(nm walk | sed -n 's/ T _ZN2ns4walkEv//p')" $form >$form.data
done
cat >traced <<'END'
/sys/bus/event_source/devices/tracepoint/type:2
/sys/kernel/tracing/events/sched/switch/id:1
/sys/kernel/tracing/events/sched/switch/format:	field:int pid;	offset:0;	size:4;	signed:1;
END
echo '{}' >baseline
probe() { small/evc --dump-attr "uprobe:$scratch/walk:$1"; }
report() { small/evc mem --sort line -i "$1.data"; }
filter() { dump ./traced sched:switch --filter 'pud == 1'; }
compare() { small/evc compare --baseline baseline true; }

refuses 'leaves out libelf' probe main
says 'not named: this build of evc leaves out libelf' report plain
refuses 'leaves out libzstd' report zstd
says 'leaves out libtraceevent' filter
says 'leaves out libtraceevent' small/evc list -v --target ./traced tracepoint
refuses 'leaves out libjansson' compare

reconfigure -DEVC_DW=OFF -DEVC_STDCXX=OFF
says 'leaves out libdw' report zstd
says 'leaves out libstdc++' report zstd
says _ZN2ns4walkEv report zstd

# A program that only encodes, with the default way to each library, and a shared libc.
reconfigure -DEVC_DW=AUTO -DEVC_STDCXX=AUTO
quietly gcc -s -I"$source/src/include" "$source/examples/static.c" small/libevc.a -o encoder
says 'type=4 config=0x8d1' ./encoder mem_load_retired.l1_miss skylake
size=$(stat -c %s encoder)
echo "A program that only encodes has $size bytes"
[ "$(uname -m)" != x86_64 ] || [ "$size" -lt $((1 << 20)) ] || fail "that is 1 MiB or more"

reconfigure -DCMAKE_EXE_LINKER_FLAGS='-static -Wl,--fatal-warnings'
refuses 'a static program cannot load libelf' probe main
refuses 'a static program cannot load libzstd' report zstd
says 'a static program cannot load libtraceevent' filter
refuses 'a static program cannot load jansson' compare

reconfigure -DEVC_ELF=LINK
says 'a static program cannot load libdw' report plain
says 'a static program cannot load libstdc++' report plain

reconfigure -DEVC_DW=LINK -DEVC_TRACEEVENT=LINK -DEVC_ZSTD=LINK -DEVC_STDCXX=LINK -DEVC_JANSSON=LINK \
	-DCMAKE_EXE_LINKER_FLAGS=-static
! readelf -d small/evc | grep NEEDED || fail "the command is not static"
says "uprobe:$scratch/walk:0x" probe ns::walk
says walk.cc:1 report zstd
refuses "did you mean 'pid'" filter
refuses 'cannot read the baseline' compare
! grep jansson log || fail "jansson is not linked"

# The installed files name the libraries that are linked.
quietly cmake small -DEVC_COMMANDS=OFF
quietly cmake --build small
quietly cmake --install small --prefix installed
[ ! -e installed/bin ] || fail "a command was installed"
expect_files installed/share/doc/evc installing.md tests/conformance/README.md
expect_pkg_config "$scratch/installed"
expect_find_package "$scratch/installed"
quietly cmake found -DCMAKE_EXE_LINKER_FLAGS=-static
quietly cmake --build found --target static
expect_client static found/static

# A cross build by clang, with no compiler for this machine.
quietly cmake -S "$source" -B cross -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
	-DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=aarch64-linux-gnu -DEVC_HOST_CC=false \
	-DCMAKE_BUILD_TYPE=None -DEVC_COMMANDS=OFF -DEVC_TABLES=arm64 -DEVC_WERROR=ON
quietly cmake --build cross --parallel "$(nproc)"
quietly aarch64-linux-gnu-gcc -static -I"$source/src/include" client/client.c cross/libevc.a -lm -o arm64
says AArch64 readelf -h cross/libevc.so
