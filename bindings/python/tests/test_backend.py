# SPDX-License-Identifier: MIT
import pytest
from evc_backend import platform_tag

LIBC = "  NEEDED   libc.so.6\n"


@pytest.mark.parametrize(
    "headers, tag",
    [
        (LIBC + " GLIBC_2.4\n GLIBC_2.34\n GLIBC_2.2.5\n", "manylinux_2_34_x86_64"),
        (LIBC + " GLIBC_2.4\n", "manylinux_2_17_x86_64"),
        (LIBC + " GLIBC_2.34\n GLIBC_ABI_DT_RELR\n", "manylinux_2_36_x86_64"),
        (LIBC + "  NEEDED   libelf.so.1\n GLIBC_2.34\n", "linux_x86_64"),
        ("  NEEDED   libc.musl-x86_64.so.1\n", "linux_x86_64"),
    ],
)
def test_platform_tag(headers, tag):
    assert platform_tag("linux-x86_64", headers) == tag
