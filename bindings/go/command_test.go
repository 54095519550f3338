// SPDX-License-Identifier: MIT

package evc

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func shell(script string) Command {
	return Command{Args: []string{"sh", "-c", script}}
}

func outputOf(t *testing.T, command Command) string {
	reader, writer, err := os.Pipe()
	is(t, err, nil)
	defer reader.Close()
	command.Stdout = writer
	must(must(Compile(faults)).Count(context.Background(), command))
	writer.Close()
	return string(must(io.ReadAll(reader)))
}

func TestCommandWithItsThreadsAndChildren(t *testing.T) {
	const count = 20000
	plan := countable(t, Spec{Events: "page-faults", Metrics: `twice=2 * page\-faults`})
	result := must(plan.Count(context.Background(), Command{
		Args: []string{"sh", "-c", `"$0" && "$0" && true`, must(os.Executable())},
		Env:  append(os.Environ(), fmt.Sprint("TOUCH_PAGES=", count), "GORACE=atexit_sleep_ms=0"),
	}))
	equal(t, int(must(result.Value("page-faults")))/count, 2)
	equal(t, must(result.Value("twice")), 2*must(result.Value("page-faults")))
	equal(t, result.Exit.Status, 0)
	equal(t, result.Exit.Elapsed > 0 && result.Exit.User+result.Exit.System > 0, true)
}

func TestCommandThatFails(t *testing.T) {
	plan := must(Compile(faults))
	result, err := plan.Count(context.Background(), shell("exit 3"))
	equal(t, as[*ExitError](t, err).Status, 3)
	equal(t, result.Exit.Status, 3)
	_, err = plan.Count(context.Background(), shell("kill -KILL $$"))
	equal(t, as[*ExitError](t, err).Signal, syscall.SIGKILL)
}

func TestCommandThatCannotRun(t *testing.T) {
	plan := must(Compile(faults))
	closed := must(os.Open(os.DevNull))
	closed.Close()
	before := descriptors()
	for _, each := range []struct {
		command Command
		want    error
	}{
		{Command{}, ErrInvalid},
		{Command{Args: []string{"no-such-program"}}, ErrSystem},
		{Command{Args: []string{"true"}, Dir: "/no/such/folder"}, os.ErrNotExist},
		{Command{Args: []string{"true"}, Stdin: closed}, os.ErrClosed},
	} {
		result, err := plan.Count(context.Background(), each.command)
		is(t, err, each.want)
		equal(t, result, nil)
	}
	equal(t, descriptors() <= before, true)
}

func TestCommandsSurroundings(t *testing.T) {
	folder := must(filepath.EvalSymlinks(t.TempDir()))
	is(t, os.WriteFile(folder+"/input", []byte("hello\n"), 0o600), nil)
	command := shell(`cat; pwd -P; echo "$WORD ${HOME-unset}"; readlink /proc/self/fd/2`)
	command.Stdin = must(os.Open(folder + "/input"))
	defer command.Stdin.Close()
	command.Dir = folder
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "WORD=first", "WORD=last"}
	equal(t, outputOf(t, command), "hello\n"+folder+"\nlast unset\n/dev/null\n")
	equal(t, outputOf(t, Command{Args: []string{"/usr/bin/env"}, Env: []string{}}), "")
	t.Setenv("WORD", "inherited")
	equal(t, outputOf(t, shell("echo $WORD")), "inherited\n")
}

func TestCommandHasTheSignalsAndDescriptorsOfOsExec(t *testing.T) {
	signal.Ignore(syscall.SIGUSR2)
	defer signal.Reset(syscall.SIGUSR2)
	for _, args := range [][]string{{"grep", "^Sig[BI]", "/proc/self/status"}, {"ls", "/proc/self/fd"}} {
		equal(t, outputOf(t, Command{Args: args}), string(must(exec.Command(args[0], args[1:]...).Output())))
	}
}

func TestCommandHasTheFirstFileLimit(t *testing.T) {
	if os.Getenv("LOWERED") != "" {
		equal(t, outputOf(t, shell("ulimit -Sn")), "200\n")
		return
	}
	script := `ulimit -Sn 200 && LOWERED=1 exec "$0" -test.run "^$1\$"`
	if output, err := exec.Command("sh", "-c", script, must(os.Executable()), t.Name()).Output(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

// Go's handler would swallow the signal, and the process would wait for ever.
func TestSignalBeforeTheExec(t *testing.T) {
	c := newCall()
	defer c.free()
	child := must(c.fork(Command{Args: []string{"true"}}))
	defer child.free()
	is(t, syscall.Kill(child.pid(), syscall.SIGUSR1), nil)
	child.await()
	stat := strings.Fields(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", child.pid())))))
	equal(t, stat[2], "Z")
}

func TestCancellation(t *testing.T) {
	plan := countable(t, faults)
	reader, writer, err := os.Pipe()
	is(t, err, nil)
	defer reader.Close()
	defer writer.Close()
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer cancel()
		_, _ = reader.Read(make([]byte, 1))
	}()
	command := shell("echo; exec sleep 1000")
	command.Stdout = writer
	result, err := plan.Count(ctx, command)
	is(t, err, context.Canceled)
	equal(t, result.Exit.Signal, syscall.SIGKILL)
	equal(t, must(result.Value("page-faults")) > 0, true)

	result, err = plan.Count(ctx, command)
	is(t, err, context.Canceled)
	equal(t, result, nil)
}

func TestCommandsInParallel(t *testing.T) {
	plan := countable(t, faults)
	var ended sync.WaitGroup
	for status := 1; status <= 4; status++ {
		ended.Add(1)
		go func(status int) {
			defer ended.Done()
			for i := 0; i < 10; i++ {
				result, _ := plan.Count(context.Background(), shell(fmt.Sprint("exit ", status)))
				equal(t, result.Exit.Status, status)
				equal(t, must(result.Value("page-faults")) > 0, true)
				is(t, exec.Command("true").Run(), nil)
				runtime.GC()
			}
		}(status)
	}
	ended.Wait()
}
