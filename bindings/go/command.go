// SPDX-License-Identifier: MIT

package evc

/*
#cgo CFLAGS: -D_GNU_SOURCE
#include "child.h"
#include <fcntl.h>
*/
import "C"

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// A Command is a program to count. Its fields mean what those of an exec.Cmd do.
type Command struct {
	Args                  []string // the first is looked up in the command's own PATH
	Dir                   string   // "" for this process's
	Env                   []string // nil for this process's
	Stdin, Stdout, Stderr *os.File // nil for the null device
}

// Exit tells how a command ended.
type Exit struct {
	Status                int            // as in a shell: 128+N after signal N
	Signal                syscall.Signal // that ended it, or 0
	Elapsed, User, System time.Duration
}

// An ExitError is the error of a command that ran, and did not exit with 0.
type ExitError struct {
	Exit
}

// Error names the status or the signal.
func (e *ExitError) Error() string {
	if e.Signal != 0 {
		return fmt.Sprintf("evc: the command ended by signal: %v", e.Signal)
	}
	return fmt.Sprintf("evc: the command exited with status %d", e.Status)
}

// Count runs a command, and counts it from its exec to its end, with its threads and children.
// If ctx is done before that, the command is killed, though not its children.
//
// A command that has run always gives a result. With it comes ctx.Err() if it was killed for that,
// or else an *ExitError if its status is not 0.
func (p *Plan) Count(ctx context.Context, command Command) (*Result, error) {
	if err := p.countable(); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	defer runtime.KeepAlive(p)
	c := newCall()
	defer c.free()
	child, err := c.fork(command)
	if err != nil {
		return nil, err
	}
	defer child.free()

	options := C.struct_evc_session_options{size: C.sizeof_struct_evc_session_options, command: child.c}
	var session *C.struct_evc_session
	if err := c.on(nil, func(target *C.struct_evc_target) C.int {
		return C.evc_session_open(target, p.compiled.c, &options, c.diags, &session)
	}); err != nil {
		return nil, err
	}
	defer C.evc_session_close(session)
	exit, err := c.run(ctx, child, session)
	if err != nil {
		return nil, err
	}
	result, err := p.result(c.warnings(),
		func(i C.size_t) *C.struct_evc_count { return C.evc_session_output(session, 0, i) },
		func(i C.size_t, value *C.struct_evc_metric_value) C.int {
			return C.evc_session_metric(session, 0, i, value)
		})
	if err != nil {
		return nil, err
	}
	result.Exit = exit
	switch {
	case exit.Signal == syscall.SIGKILL && ctx.Err() != nil:
		return result, ctx.Err()
	case exit.Status != 0:
		return result, &ExitError{*exit}
	}
	return result, nil
}

// A process waits to become a command, until it is released.
type process struct {
	c *C.struct_evc_command
}

func (p *process) pid() int { return int(C.evc_command_pid(p.c)) }
func (p *process) await()   { C.evc_go_await(p.c) }
func (p *process) free()    { C.evc_command_free(p.c) }

func (c *call) fork(command Command) (*process, error) {
	argv := c.texts(append([]string{}, command.Args...))
	// These two are only checked for a NUL.
	c.texts(command.Env)
	c.text(command.Dir)
	setup := C.struct_evc_go_child{folder: -1, environment: c.texts(command.environment())}
	if c.err != nil {
		return nil, c.err
	}
	streams := []*os.File{command.Stdin, command.Stdout, command.Stderr}
	defer runtime.KeepAlive(streams)
	for i, file := range streams {
		if file == nil {
			null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
			if err != nil {
				return nil, fmt.Errorf("evc: %w", err)
			}
			defer null.Close()
			file = null
		}
		if setup.streams[i] = C.int(file.Fd()); setup.streams[i] < 0 {
			return nil, fmt.Errorf("evc: %s: %w", file.Name(), os.ErrClosed)
		}
	}
	if command.Dir != "" {
		// The dot makes this fail where entering the folder would.
		folder, err := syscall.Open(command.Dir+"/.", C.O_PATH|syscall.O_CLOEXEC, 0)
		if err != nil {
			return nil, fmt.Errorf("evc: cannot enter %q: %w", command.Dir, err)
		}
		defer syscall.Close(folder)
		setup.folder = C.int(folder)
	}
	// Go holds this lock while it has a descriptor that is not yet set to close on exec.
	syscall.ForkLock.Lock()
	defer syscall.ForkLock.Unlock()
	var child *C.struct_evc_command
	err := c.check(C.evc_go_fork(argv, &setup, c.diags, &child))
	return &process{child}, err
}

// environment is os/exec's: the last of two values for one name counts, and PWD follows Dir.
func (command Command) environment() []string {
	return append([]string{}, (&exec.Cmd{Dir: command.Dir, Env: command.Env}).Environ()...)
}

// run lets the child become the command, and reads the session when that has ended.
func (c *call) run(ctx context.Context, child *process, session *C.struct_evc_session) (*Exit, error) {
	if err := c.check(C.evc_session_start(session, c.diags)); err != nil {
		return nil, err
	}
	// The watch ends before the child is reaped, after which its pid may be another's.
	endWatch := killWhenDone(ctx, child.pid())
	err := c.check(C.evc_command_release(child.c, c.diags))
	if err == nil {
		child.await()
	}
	endWatch()
	if err != nil {
		return nil, err
	}
	var end *C.struct_evc_exit
	if err := c.check(C.evc_command_wait(child.c, c.diags, &end)); err != nil {
		return nil, err
	}
	if err := c.check(C.evc_session_stop(session, c.diags)); err != nil {
		return nil, err
	}
	if err := c.check(C.evc_session_read(session, c.diags)); err != nil {
		return nil, err
	}
	times := C.evc_session_times(session)
	return &Exit{
		Status:  int(end.status),
		Signal:  syscall.Signal(end.signal),
		Elapsed: time.Duration(times.elapsed),
		User:    time.Duration(times.user),
		System:  time.Duration(times.system),
	}, nil
}

// killWhenDone watches ctx, until the function that it returns has returned.
func killWhenDone(ctx context.Context, pid int) func() {
	end := make(chan struct{})
	go func() {
		select {
		case <-ctx.Done():
			// It may have ended already.
			_ = syscall.Kill(pid, syscall.SIGKILL)
			<-end
		case <-end:
		}
	}()
	return func() { end <- struct{}{} }
}
