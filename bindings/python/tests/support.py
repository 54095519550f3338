# SPDX-License-Identifier: MIT
import mmap
import os
import pickle
from concurrent.futures import ThreadPoolExecutor

FAULTS = "page-faults:u"
PAGES = 2000
# The interpreter may fault in pages of its own.
SLACK = PAGES // 4
ELSEWHERE = "ibs_op//" if os.uname().machine == "s390x" else "cpum_cf/TX_C_TEND/"


def touch(pages=PAGES):
    """Takes one fault for each page."""
    with mmap.mmap(-1, pages * mmap.PAGESIZE) as memory:
        for offset in range(0, len(memory), mmap.PAGESIZE):
            memory[offset] = 1


def touches(result):
    """How many times touch() ran, by the count of faults."""
    times, rest = divmod(result[FAULTS].value, PAGES)
    assert rest < SLACK
    return times


def open_descriptors():
    return len(os.listdir("/proc/self/fd"))


def in_thread(function):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


def in_child(function):
    """Returns or raises what `function` does in a forked child."""
    read_end, write_end = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            try:
                outcome = function()
            except BaseException as exception:
                outcome = exception
            with open(write_end, "wb") as pipe:
                pickle.dump(outcome, pipe)
        finally:
            os._exit(0)
    os.close(write_end)
    with open(read_end, "rb") as pipe:
        data = pipe.read()
    assert os.waitpid(pid, 0)[1] == 0
    outcome = pickle.loads(data)
    if isinstance(outcome, BaseException):
        raise outcome
    return outcome
