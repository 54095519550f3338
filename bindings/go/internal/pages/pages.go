// SPDX-License-Identifier: MIT

// Package pages gives the tests work with a known number of page faults.
package pages

import (
	"os"
	"syscall"
)

// Touch causes one page fault in user mode for each of count pages.
func Touch(count int) {
	size := os.Getpagesize()
	memory, err := syscall.Mmap(-1, 0, count*size, syscall.PROT_READ|syscall.PROT_WRITE,
		syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		panic(err)
	}
	// This fails on a kernel without huge pages, which is as good.
	_ = syscall.Madvise(memory, syscall.MADV_NOHUGEPAGE)
	for at := 0; at < len(memory); at += size {
		memory[at] = 1
	}
	if err := syscall.Munmap(memory); err != nil {
		panic(err)
	}
}
