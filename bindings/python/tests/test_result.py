# SPDX-License-Identifier: MIT
import errno
import math
import os
import pickle
from pathlib import Path

import pytest
from support import ELSEWHERE, FAULTS, in_child, touch

import evc
from evc import _abi as abi
from evc import _result

METRICS = ["twice=2 * page\\-faults:u", "never=1 / (0 * page\\-faults:u)"]


@pytest.fixture(scope="module")
def result():
    with evc.measure([FAULTS, "task-clock:u", ELSEWHERE], metrics=METRICS) as m:
        touch()
    return m.result


def test_a_count(result):
    count = result[FAULTS]
    assert (count.state, count.flags, count.notes) == ("counted", set(), ())
    assert count.raw == count.value == float(count)
    assert count.enabled == count.running > 0
    clock = result["task-clock:u"]
    assert clock.unit == "msec" and clock.value == pytest.approx(clock.raw / 1e6)
    with pytest.raises(KeyError, match="cycles is not among page-faults:u, task"):
        result["cycles"]


def test_what_was_not_counted_is_not_zero(result):
    count = result[ELSEWHERE]
    assert (count.value, count.raw, count.state) == (None, None, "not_supported")
    assert math.isnan(float(count))
    assert count.notes[0].code == "unavailable"
    assert f"<not supported>  {ELSEWHERE}\n" in str(result)
    assert count.notes[0].message in str(result)


def test_a_refusal_has_the_kernels_errno(result):
    with evc.measure("software/config=0x999/u") as m:
        pass
    (count,) = m.result.counts
    assert (count.value, count.errno) == (None, errno.ENOENT)
    assert result[FAULTS].errno is None


def test_metrics(result):
    assert result["twice"].value == 2 * result[FAULTS].value
    never = result["never"]
    assert (never.value, never.state) == (None, "not_counted")
    assert "zero" in never.notes[0].message


def test_a_metric_is_found_as_it_was_typed():
    with evc.measure(metrics="IPC") as m:
        pass
    assert "IPC" in m and 0 not in m
    assert m["IPC"] is m["ipc"] is m.result.metrics[0]


def test_a_metric_without_its_event():
    with evc.measure(metrics="aborts=cpum_cf@TX_C_TEND@") as m:
        pass
    assert m["aborts"].value is None and "IBM Z" in str(m)


def test_a_fallback_to_user_mode_shows():
    if Path("/proc/sys/kernel/perf_event_paranoid").read_text() != "2\n":
        pytest.skip("only kernel.perf_event_paranoid=2 causes the fallback")

    def as_a_user():
        if os.getuid() == 0:
            os.setuid(65534)
        with evc.measure("page-faults", metrics="same=page\\-faults") as m:
            touch()
        return m.result

    result = in_child(as_a_user)
    for value in result["page-faults"], result["same"]:
        assert value.flags == {"user_only"}
        assert value.notes[0].code == "user-only"
    assert "page-faults  (user_only)" in str(result)


def test_a_scaled_count_shows():
    """Software events never share a counter, so this count is made up."""
    view = abi.evc_count(
        flags=abi.EVC_COUNT_SCALED | abi.EVC_COUNT_WHOLE, raw=5, scaled=2**60 + 1
    )
    view.enabled, view.running = 400, 100
    count = _result._count(evc.Output("cycles", "", (0,), None), view)
    assert (count.value, count.raw, count.flags) == (2**60 + 1, 5, {"scaled"})
    assert str(evc.Result((count,), (), None)).endswith(
        "cycles  (scaled, 25.00% of the time)"
    )


def test_each_value_of_a_hybrid_has_its_own_name():
    plan = evc.compile("cycles", metrics="ipc,tma_retiring", target="intel-alderlake")
    names = [_result._name(item) for item in plan.outputs + plan.metrics]
    assert len(set(names)) == len(names)
    assert {"cycles", "instructions", "ipc", "tma_retiring [cpu_atom]"} < set(names)


def test_pickling(result):
    assert pickle.loads(pickle.dumps(result)) == result


def test_pandas(result):
    frame = evc.to_pandas([result, result])
    assert frame.region.tolist() == [0] * 5 + [1] * 5
    table = frame.pivot(index="region", columns="name", values="value")
    assert table[FAULTS].tolist() == [result[FAULTS].value] * 2
    row = result.to_pandas().set_index("name").loc[ELSEWHERE]
    assert math.isnan(row["value"]) and row["state"] == "not_supported" and row["notes"]
    assert evc.measure(FAULTS).to_pandas().dtypes.equals(frame.dtypes)
