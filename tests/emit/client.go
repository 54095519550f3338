// SPDX-License-Identifier: MIT

// A user of emitted Go: `client attrs`, `client PAGES` and `client hop`, as in client.c. It
// counts the first output, and opens each of its events alone.
package main

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"time"
	"unsafe"
)

const enable = 0x2400 // PERF_EVENT_IOC_ENABLE

func must(err error) {
	if err != nil && err != syscall.Errno(0) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func printAttrs() {
	for _, event := range Events {
		attr, err := event.Attr()
		must(err)
		attr.Size = 128
		fmt.Printf("%x\n", *(*[128]byte)(unsafe.Pointer(&attr)))
	}
}

func open(event Event) uintptr {
	attr, err := event.Attr()
	must(err)
	none := ^uintptr(0)
	fd, _, err := syscall.Syscall6(syscall.SYS_PERF_EVENT_OPEN, uintptr(unsafe.Pointer(&attr)), 0, none, none, 0, 0)
	must(err)
	return fd
}

func hop() {
	var all uint64
	syscall.RawSyscall(syscall.SYS_SCHED_GETAFFINITY, 0, 8, uintptr(unsafe.Pointer(&all)))
	for one := uint64(1); one != 0; one <<= 1 {
		if all&one != 0 {
			syscall.RawSyscall(syscall.SYS_SCHED_SETAFFINITY, 0, 8, uintptr(unsafe.Pointer(&one)))
			for start := threadTime(); threadTime()-start < 20*time.Millisecond; {
			}
		}
	}
}

// The runtime's other threads may take the CPU for a while.
func threadTime() time.Duration {
	const clock = 3 // CLOCK_THREAD_CPUTIME_ID
	var now syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, clock, uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}

func count(pages int) {
	runtime.LockOSThread()
	var fds []uintptr
	for _, event := range Events {
		if event.Output == 0 && event.CanRun() {
			fds = append(fds, open(event))
		}
	}
	size := os.Getpagesize()
	memory, err := syscall.Mmap(-1, 0, pages*size+1, syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	must(err)
	syscall.Madvise(memory, syscall.MADV_NOHUGEPAGE)
	for _, fd := range fds {
		_, _, err = syscall.Syscall(syscall.SYS_IOCTL, fd, enable, 0)
		must(err)
	}
	for i := 0; i < pages; i++ {
		memory[i*size] = 1
	}
	if pages == 0 {
		hop()
	}
	var sum uint64
	for _, fd := range fds {
		var reading [3]uint64
		_, err = syscall.Read(int(fd), (*[24]byte)(unsafe.Pointer(&reading))[:])
		must(err)
		sum += reading[0]
	}
	fmt.Fprintln(os.Stderr, sum, Outputs[0].Unit, Outputs[0].Name)
}

func main() {
	if os.Args[1] == "attrs" {
		printAttrs()
	} else {
		pages, _ := strconv.Atoi(os.Args[1])
		count(pages)
	}
}
