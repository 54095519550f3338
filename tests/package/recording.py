# SPDX-License-Identifier: MIT
"""usage: recording.py PROGRAM BUILD_ID OFFSET plain|zstd

Prints a piped perf.data with one sample at that offset, which needs no kernel to make.
"""
import struct
import sys

BASE = 0x10000000
SAMPLE, MMAP2, HEADER_ATTR, COMPRESSED = 9, 10, 64, 81
USER, HAS_BUILD_ID = 2, 0x4000
IP_TID_ADDR = 0xB


def record(kind, misc, body):
    return struct.pack("<IHH", kind, misc, 8 + len(body)) + body


def zstd_frame(plain):
    """One block, which is stored as it is."""
    block = (len(plain) << 3 | 1).to_bytes(3, "little")
    return struct.pack("<IBB", 0xFD2FB528, 0x20, len(plain)) + block + plain


program, build_id, offset, form = sys.argv[1:]
path = program.encode() + bytes(8 - len(program.encode()) % 8)
page_faults = struct.pack("<IIQQQ32x", 1, 64, 2, 1, IP_TID_ADDR)
mapping = struct.pack("<IIQQQB3x20sII", 1, 1, BASE, 1 << 20, 0, 20, bytes.fromhex(build_id), 5, 2)
sample = record(SAMPLE, USER, struct.pack("<QIIQ", BASE + int(offset, 16), 1, 1, BASE))

sys.stdout.buffer.write(
    b"PERFILE2"
    + struct.pack("<Q", 16)
    + record(HEADER_ATTR, 0, page_faults + struct.pack("<Q", 1))
    + record(MMAP2, USER | HAS_BUILD_ID, mapping + path)
    + (record(COMPRESSED, 0, zstd_frame(sample)) if form == "zstd" else sample)
)
