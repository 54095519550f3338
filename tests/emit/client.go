// SPDX-License-Identifier: MIT

// A user of emitted Go: `client attrs` and `client PAGES`, as in client.c, for the first event.
package main

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"unsafe"
)

const enable = 0x2400 // PERF_EVENT_IOC_ENABLE

func must(err error) {
	if err != nil && err != syscall.Errno(0) {
		panic(err)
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

func count(pages int) {
	runtime.LockOSThread()
	attr, err := Events[0].Attr()
	must(err)
	none, size := ^uintptr(0), os.Getpagesize()
	fd, _, err := syscall.Syscall6(syscall.SYS_PERF_EVENT_OPEN, uintptr(unsafe.Pointer(&attr)), 0, none, none, 0, 0)
	must(err)
	memory, err := syscall.Mmap(-1, 0, pages*size, syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	must(err)
	syscall.Madvise(memory, syscall.MADV_NOHUGEPAGE)
	_, _, err = syscall.Syscall(syscall.SYS_IOCTL, fd, enable, 0)
	must(err)
	for i := 0; i < pages; i++ {
		memory[i*size] = 1
	}
	var reading [3]uint64
	_, err = syscall.Read(int(fd), (*[24]byte)(unsafe.Pointer(&reading))[:])
	must(err)
	fmt.Fprintln(os.Stderr, reading[0], Outputs[0].Unit, Outputs[0].Name)
}

func main() {
	if pages, err := strconv.Atoi(os.Args[1]); err == nil {
		count(pages)
	} else {
		printAttrs()
	}
}
