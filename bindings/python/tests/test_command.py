# SPDX-License-Identifier: MIT
import gc
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import FAULTS, in_child, open_descriptors

import evc


def test_a_command_and_its_children_are_counted():
    pages = 20000
    code = f"import support; support.touch({pages})"
    script = f'cd "$1" && "$0" -B -c "{code}"; exit 3'
    argv = ["sh", "-c", script, sys.executable, Path(__file__).parent]
    result = evc.run(argv, FAULTS, metrics="half=page\\-faults:u / 2")
    assert pages < result[FAULTS].value < 2 * pages
    assert result["half"].value == result[FAULTS].value / 2
    assert result.returncode == 3 and result.label.startswith("sh -c ")
    assert result.elapsed > 0 and result.user + result.system > 0


def test_a_signal_gives_a_negative_returncode():
    assert evc.run(["sh", "-c", "kill -KILL $$"], FAULTS).returncode == -signal.SIGKILL


def test_a_command_that_cannot_run():
    with pytest.raises(evc.RefusedError, match="command not found") as caught:
        evc.run("no-such-program", FAULTS)
    assert caught.value.code == "command"
    with pytest.raises(evc.InvalidError, match="empty"):
        evc.run([], FAULTS)


def test_the_command_does_not_ignore_sigpipe_and_python_still_does():
    def run(_):
        return evc.run(["sh", "-c", "kill -PIPE $$"], FAULTS).returncode

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(run, range(20))) == {-signal.SIGPIPE}
    ignored = Path("/proc/self/status").read_text().partition("SigIgn:")[2].split()[0]
    assert int(ignored, 16) >> (signal.SIGPIPE - 1) & 1


def test_ctrl_c_ends_the_command(tmp_path):
    def interrupt_once(*_):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        raise KeyboardInterrupt

    def interrupted():
        signal.signal(signal.SIGINT, interrupt_once)
        gc.collect()
        before = open_descriptors()
        script = 'echo $$ >"$0"; while kill -INT $PPID; do sleep 1; done'
        with pytest.raises(KeyboardInterrupt):
            evc.run(["sh", "-c", script, tmp_path / "pid"], FAULTS)
        assert open_descriptors() == before
        with pytest.raises(ProcessLookupError):
            os.kill(int((tmp_path / "pid").read_text()), 0)

    in_child(interrupted)


def test_a_child_that_is_reaped_by_the_kernel():
    def ignoring_sigchld():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        evc.run("true", FAULTS)

    with pytest.raises(evc.RefusedError, match="cannot wait for 'true'"):
        in_child(ignoring_sigchld)
