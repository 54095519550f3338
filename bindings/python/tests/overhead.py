# SPDX-License-Identifier: MIT
"""Prints the README's table: what an empty region counts, and what it takes in all."""
import statistics
import time

import evc

EVENTS = "{task-clock,page-faults}"
REGIONS = 5000

measurement = evc.measure(EVENTS, report=lambda result: None)
meter = evc.Meter(EVENTS)


def with_meter():
    with meter:
        pass


def with_measure():
    with measurement:
        pass


@measurement
def decorated():
    pass


def drain_meter():
    result = meter.read()
    meter.reset()
    return result


for region, get_result in (
    (with_meter, drain_meter),
    (with_measure, lambda: measurement.result),
    (decorated, lambda: measurement.result),
):
    counted, taken, faults = [], [], []
    for _ in range(REGIONS):
        began = time.perf_counter_ns()
        region()
        taken.append(time.perf_counter_ns() - began)
        result = get_result()
        counted.append(result["task-clock"].raw)
        faults.append(result["page-faults"].raw)
    print(
        f"{region.__name__:12}  counts {statistics.median(counted) / 1000:.1f} us"
        f" and {statistics.median(faults):.0f} faults,"
        f" takes {statistics.median(taken) / 1000:.1f} us"
    )
