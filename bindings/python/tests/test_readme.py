# SPDX-License-Identifier: MIT
"""Runs the README: `python` blocks as a program, and `pycon` blocks as doctests."""
import doctest
import re
from pathlib import Path

README = Path(__file__).parent.parent / "README.md"


def blocks(language):
    found = re.findall(rf"^```{language}\n(.*?)^```", README.read_text(), re.M | re.S)
    assert found
    return "\n".join(found)


def test_examples(capsys):
    names = {}
    exec(blocks("python"), names)
    assert "ipc" in capsys.readouterr().out
    test = doctest.DocTestParser().get_doctest(
        blocks("pycon"), names, "README", None, 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0
