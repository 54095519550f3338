# SPDX-License-Identifier: MIT
import copy
import pickle
import traceback

import pytest

import evc

SKYLAKE = "intel-skylakex"


def error_of(function, *args, **kwargs):
    with pytest.raises(evc.Error) as caught:
        function(*args, **kwargs)
    return caught.value


def marked(diagnostic):
    return diagnostic.source[slice(*diagnostic.span)]


def test_an_error_has_its_parts():
    error = error_of(evc.compile, "cs,cylces", target=SKYLAKE)
    assert isinstance(error, evc.InvalidError) and isinstance(error, ValueError)
    assert (error.code, error.span) == ("unknown-event", (3, 9))
    assert "cylces" in error.message and "cycles" in error.hint
    assert str(error).startswith(error.message) and "^~~~~~" in str(error)
    (shown,) = traceback.format_exception_only(type(error), error)
    assert shown.startswith("evc.InvalidError: unknown event")


def test_the_source_is_the_input_at_fault():
    error = error_of(evc.compile, ["cs", "faults:z", "cs"], target=SKYLAKE)
    assert (error.source, marked(error)) == ("faults:z", "z")
    error = error_of(evc.compile, "cs", metrics="a=cs,ipcc", target=SKYLAKE)
    assert (error.code, marked(error)) == ("unknown-metric", "ipcc")
    assert marked(error_of(evc.Target(SKYLAKE).decode, "type=4,confg=1")) == "confg"


@pytest.mark.parametrize("name", ["é", "größe", "时间", "\U0001f600"])
def test_a_span_counts_characters(name):
    text = f"cpu/event=1,name='{name}'/,cylces"
    assert marked(error_of(evc.compile, text, target=SKYLAKE)) == "cylces"
    first = next(character for character in name if not character.isascii())
    assert marked(error_of(evc.compile, name, target=SKYLAKE)) == first


def test_an_error_about_no_input():
    error = error_of(evc.Target, "intel-skylakx")
    assert (error.code, error.span) == ("unknown-target", None)


def test_pickling():
    for error in (
        error_of(evc.compile, "cylces", target=SKYLAKE),
        error_of(evc.compile, "cpum_cf/TX_C_TEND/", target=SKYLAKE, strict=True),
        error_of(evc.run, "/no/such/program", "cs"),
    ):
        again = pickle.loads(pickle.dumps(error))
        assert (type(again), str(again), vars(again)) == (
            type(error),
            str(error),
            vars(error),
        )


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.deepcopy])
def test_an_address_is_never_copied(duplicate):
    plan = evc.compile("cs")
    event = plan.events[0]
    for holder in plan, event, event.attr, evc.Meter(plan), evc.measure(plan):
        with pytest.raises(TypeError, match="cannot be pickled"):
            duplicate(holder)


def test_a_warning_blames_the_caller():
    with pytest.warns(evc.EvcWarning) as caught:
        evc.compile("cs,branches-misses", target=SKYLAKE)
    (warning,) = caught
    assert warning.filename == __file__
    assert warning.message.code == "suspicious"
    assert marked(warning.message) == "branches-misses"


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: evc.compile("cs\0,faults"),
        lambda: evc.measure("cs", metrics="ipc\0"),
        lambda: evc.Target(SKYLAKE + "\0"),
        lambda: evc.Target(catalogs=[b"a\0"]),
        lambda: evc.Target(cpu_id="skylakex\0"),
        lambda: evc.Target().list("a\0"),
        lambda: evc.Target().list(pmu="a\0"),
        lambda: evc.Target().search("a\0"),
        lambda: evc.Target().decode("type=1\0"),
        lambda: evc.run(["true", "a\0"], "cs"),
    ],
)
def test_a_nul_does_not_cut_a_string_short(attempt):
    assert marked(error_of(attempt)) == "\0"


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: evc.compile(),
        lambda: evc.compile(b"cs"),
        lambda: evc.compile([None]),
        lambda: evc.Target(3),
        lambda: evc.Target().decode(3),
        lambda: evc.measure(print),
        lambda: evc.measure(evc.compile("cs"), metrics="ipc"),
    ],
)
def test_wrong_types(attempt):
    with pytest.raises(TypeError):
        attempt()


def test_limits():
    assert isinstance(error_of(evc.compile, "cs," * (1 << 19)), evc.TooBigError)
