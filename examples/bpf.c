// SPDX-License-Identifier: MIT
/*
 * Runs a BPF program at each page fault of this thread, which counts those in one buffer. A
 * profiler does the same with "cpu-clock/freq=99/" and EVC_SYSTEM_WIDE.
 *
 *	cc bpf.c $(pkg-config --cflags --libs evc) && sudo ./a.out
 */
#include <errno.h>
#include <evc/evc.h>
#include <linux/bpf.h>
#include <linux/bpf_perf_event.h>
#include <linux/perf_event.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PAGES 16
#define LARGEST_PAGE 65536
#define EXIT_NO_BPF 77

static _Alignas(LARGEST_PAGE) volatile char buffer[PAGES * LARGEST_PAGE];

/* The kernel wants 0 in all that a command does not use, so bpf() clears this after each. */
static union bpf_attr attr;

static int bpf(enum bpf_cmd command)
{
	long result = syscall(SYS_bpf, command, &attr, sizeof(attr));
	int error = errno;

	memset(&attr, 0, sizeof(attr));
	if (result >= 0)
		return (int)result;
	fprintf(stderr, "bpf(2) is refused: %s\n", strerror(error));
	exit(error == EPERM || error == ENOSYS ? EXIT_NO_BPF : EXIT_FAILURE);
}

static int new_counter(void)
{
	attr.map_type = BPF_MAP_TYPE_ARRAY;
	attr.key_size = sizeof(uint32_t);
	attr.value_size = sizeof(uint64_t);
	attr.max_entries = 1;
	return bpf(BPF_MAP_CREATE);
}

static uint64_t read_counter(int counter)
{
	uint32_t key = 0;
	uint64_t value = 0;

	attr.map_fd = counter;
	attr.key = (uintptr_t)&key;
	attr.value = (uintptr_t)&value;
	bpf(BPF_MAP_LOOKUP_ELEM);
	return value;
}

static int load_program(int counter)
{
	const uint64_t start = (uintptr_t)buffer;
	const struct bpf_insn program[] = {
		/* if (context->addr - start < sizeof(buffer)) */
		{ BPF_LDX | BPF_MEM | BPF_DW, BPF_REG_2, BPF_REG_1,
		  .off = offsetof(struct bpf_perf_event_data, addr) },
		{ BPF_LD | BPF_IMM | BPF_DW, BPF_REG_3, .imm = (int32_t)start },
		{ .imm = (int32_t)(start >> 32) },
		{ BPF_ALU64 | BPF_SUB | BPF_X, BPF_REG_2, .src_reg = BPF_REG_3 },
		{ BPF_JMP | BPF_JGE | BPF_K, BPF_REG_2, .off = 4, .imm = sizeof(buffer) },
		/*	counter[0]++; */
		{ BPF_LD | BPF_IMM | BPF_DW, BPF_REG_1, BPF_PSEUDO_MAP_VALUE, .imm = counter },
		{ .imm = 0 },
		{ BPF_ALU64 | BPF_MOV | BPF_K, BPF_REG_2, .imm = 1 },
		{ BPF_STX | BPF_XADD | BPF_DW, BPF_REG_1, .src_reg = BPF_REG_2 },
		/* return 0; */
		{ BPF_ALU64 | BPF_MOV | BPF_K, BPF_REG_0, .imm = 0 },
		{ .code = BPF_JMP | BPF_EXIT },
	};

	attr.prog_type = BPF_PROG_TYPE_PERF_EVENT;
	attr.insns = (uintptr_t)program;
	attr.insn_cnt = sizeof(program) / sizeof(*program);
	attr.license = (uintptr_t) "MIT";
	return bpf(BPF_PROG_LOAD);
}

/* An event that the kernel refused has no descriptor, and its count says why. */
static bool attach(const struct evc_session *session, int program)
{
	const struct evc_count *count = evc_session_output(session, 0, 0);

	if (count->errnum || !*evc_session_fds(session)) {
		fprintf(stderr, "%s: %s\n", count->name, count->notes[0]->message);
		return false;
	}
	for (const struct evc_fd *const *each = evc_session_fds(session); *each; each++) {
		if (ioctl((*each)->fd, PERF_EVENT_IOC_SET_BPF, program)) {
			perror("PERF_EVENT_IOC_SET_BPF");
			return false;
		}
	}
	return true;
}

static int touch_pages(struct evc_session *session, struct evc_diags *diags)
{
	size_t page_size = sysconf(_SC_PAGESIZE);
	int status = evc_session_start(session, diags);

	for (size_t i = 0; i < PAGES; i++)
		buffer[i * page_size] = 1;
	return status != EVC_OK ? status : evc_session_stop(session, diags);
}

int main(int argc, char **argv)
{
	/* Without this flag a session only counts, and the program would never run. */
	struct evc_session_options options = { .size = sizeof(options),
					       .flags = EVC_KEEP_SAMPLING };
	int counter = new_counter(), program = load_program(counter);
	struct evc_diags *diags = evc_diags_new();
	struct evc_plan *plan = NULL;
	struct evc_session *session = NULL;
	const struct evc_diag *diag;
	bool failed =
		evc_compile(NULL, argc > 1 ? argv[1] : "page-faults/period=1/u", diags, &plan) ||
		evc_session_open(NULL, plan, &options, diags, &session) ||
		!attach(session, program) || touch_pages(session, diags);

	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++)
		fputs(diag->text, stderr);
	if (!failed)
		printf("BPF saw %llu faults in %d pages\n",
		       (unsigned long long)read_counter(counter), PAGES);

	evc_session_close(session);
	evc_plan_free(plan);
	evc_diags_free(diags);
	close(program);
	close(counter);
	return failed;
}
