# SPDX-License-Identifier: MIT
"""A PEP 517 backend that builds libevc with CMake, and puts it in the wheel.

CMAKE_ARGS adds options, such as -DEVC_TABLES=... or -DEVC_ZSTD=OFF.
"""
from __future__ import annotations

import base64
import gzip
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
# An sdist has the C source within it, and the repository has it above.
IS_SDIST = (PROJECT / "libevc").is_dir()
C_SOURCE = PROJECT / "libevc" if IS_SDIST else PROJECT.parent.parent
SONAME = "libevc.so.0"

# By default 1980, as a zip file knows no earlier time.
TIMESTAMP = max(int(os.environ.get("SOURCE_DATE_EPOCH", 0)), 315532800)

METADATA = """\
Metadata-Version: 2.1
Name: evc
Version: {version}
Summary: Linux perf events by name: count, compile, list and decode them
License: MIT
Classifier: License :: OSI Approved :: MIT License
Classifier: Operating System :: POSIX :: Linux
Classifier: Programming Language :: Python :: 3
Classifier: Typing :: Typed
Requires-Python: >=3.9
Provides-Extra: pandas
Requires-Dist: pandas; extra == "pandas"
Description-Content-Type: text/markdown

{readme}"""

WHEEL = """\
Wheel-Version: 1.0
Generator: evc_backend
Root-Is-Purelib: false
Tag: {tag}
"""

GLIBC = re.compile(r"(libc|libm|libdl|libpthread|librt|ld-linux.*|ld64)\.so\.\d+")


def _version() -> str:
    header = C_SOURCE / "src/include/evc/base.h"
    if not header.exists():
        sys.exit(f"{header} is missing: build from the whole repository, or an sdist")
    numbers = re.findall(r"#define EVC_VERSION_\w+ (\d+)", header.read_text("utf-8"))
    return ".".join(numbers)


def _metadata() -> bytes:
    readme = (PROJECT / "README.md").read_text("utf-8")
    return METADATA.format(version=_version(), readme=readme).encode()


def _files(folder: Path, *patterns: str) -> dict[str, bytes]:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def _build_library(build: str) -> Path:
    if not shutil.which("cmake"):
        sys.exit("cmake is missing: it builds evc's C library")
    options = [
        "-DEVC_COMMANDS=OFF",
        "-DEVC_TESTS=OFF",
        "-DEVC_INSTALL=OFF",
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_C_FLAGS_RELEASE=-O2",
        "-DCMAKE_SHARED_LINKER_FLAGS_RELEASE=-s",
        "-DCMAKE_SKIP_RPATH=ON",
        *(["-GNinja"] if shutil.which("ninja") else []),
        *shlex.split(os.environ.get("CMAKE_ARGS", "")),
    ]
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or len(os.sched_getaffinity(0))
    for step in (
        ["-S", str(C_SOURCE), "-B", build, *options],
        ["--build", build, "--target", "evc-shared", "--parallel", str(jobs)],
    ):
        if subprocess.run(["cmake", *step]).returncode:
            sys.exit("evc's C library did not build: see CMake's messages above")
    return Path(build, SONAME)


def platform_tag(platform: str, headers: str) -> str:
    """The tag for a library of which `objdump -p` printed `headers`.

    It is manylinux (PEP 600) if the library needs only glibc, so that pip refuses the
    wheel where that is too old.
    """
    plain = re.sub(r"[-.]", "_", platform)
    versions = [int(minor) for minor in re.findall(r" GLIBC_2\.(\d+)", headers)]
    needed = re.findall(r"NEEDED +(\S+)", headers)
    if not versions or not all(map(GLIBC.fullmatch, needed)):
        return plain
    # Packed relocations came with 2.36. pip knows no tag below 2.17 on most CPUs.
    oldest = 36 if "GLIBC_ABI_DT_RELR" in headers else 17
    return plain.replace("linux", f"manylinux_2_{max(oldest, *versions)}", 1)


def _tag(library: Path) -> str:
    headers = subprocess.check_output(["objdump", "-p", library], text=True)
    return f"py3-none-{platform_tag(sysconfig.get_platform(), headers)}"


def _record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(data)}\n"


def _dist_info() -> dict[str, bytes]:
    licence = (C_SOURCE / "LICENSE").read_bytes()
    return {"METADATA": _metadata(), "LICENSE": licence}


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: object = None
) -> str:
    folder = Path(metadata_directory, f"evc-{_version()}.dist-info")
    folder.mkdir()
    for name, data in _dist_info().items():
        (folder / name).write_bytes(data)
    return folder.name


def build_wheel(
    wheel_directory: str,
    config_settings: object = None,
    metadata_directory: str | None = None,
) -> str:
    stem = f"evc-{_version()}"
    files = _files(PROJECT / "src", "evc/*.py", "evc/py.typed")
    with tempfile.TemporaryDirectory() as build:
        library = _build_library(build)
        files[f"evc/{SONAME}"], tag = library.read_bytes(), _tag(library)
    for name, data in _dist_info().items():
        files[f"{stem}.dist-info/{name}"] = data
    files[f"{stem}.dist-info/WHEEL"] = WHEEL.format(tag=tag).encode()
    record = "".join(_record_line(name, data) for name, data in files.items())
    files[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()

    path = Path(wheel_directory, f"{stem}-{tag}.whl")
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in files.items():
            member = zipfile.ZipInfo(name, time.gmtime(TIMESTAMP)[:6])
            member.external_attr = 0o100644 << 16
            wheel.writestr(member, data, zipfile.ZIP_DEFLATED)
    return path.name


def _c_source_files() -> dict[str, bytes]:
    """The source archive, which has the generated parsers and tables."""
    if IS_SDIST:
        paths = (path for path in sorted(C_SOURCE.rglob("*")) if path.is_file())
        return {str(path.relative_to(C_SOURCE)): path.read_bytes() for path in paths}
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([C_SOURCE / "scripts/dist", folder], check=True)
        with tarfile.open(Path(folder, f"evc-{_version()}.tar.gz")) as archive:
            return {
                member.name.partition("/")[2]: file.read()
                for member in archive
                if member.isfile() and (file := archive.extractfile(member))
            }


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    stem = f"evc-{_version()}"
    files = _files(PROJECT, "README.md", "pyproject.toml", "backend/*.py", "tests/*.py")
    files.update(_files(PROJECT, "src/evc/*.py", "src/evc/py.typed"))
    files["PKG-INFO"] = _metadata()
    files["LICENSE"] = (C_SOURCE / "LICENSE").read_bytes()
    for name, data in _c_source_files().items():
        files[f"libevc/{name}"] = data

    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as sdist:
        for name, data in files.items():
            member = tarfile.TarInfo(f"{stem}/{name}")
            member.size, member.mtime = len(data), TIMESTAMP
            member.mode = 0o755 if data.startswith(b"#!") else 0o644
            sdist.addfile(member, io.BytesIO(data))
    path = Path(sdist_directory, f"{stem}.tar.gz")
    path.write_bytes(gzip.compress(tar.getvalue(), mtime=TIMESTAMP))
    return path.name
