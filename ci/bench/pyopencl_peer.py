"""Times PyOpenCL's copy, scan and sort of uint keys by the method of peer.hpp, and prints one JSON object a line.

Usage: pyopencl_peer.py DEVICE_NAME ROUNDS SIZE
"""

from __future__ import annotations

import json
import math
import sys
import time

import numpy as np
import pyopencl as cl
import pyopencl.array
from numpy.typing import NDArray
from pyopencl.algorithm import RadixSort
from pyopencl.scan import ExclusiveScanKernel
from pyopencl.tools import ImmediateAllocator, MemoryPool

Keys = NDArray[np.uint32]


class PyOpenCL:
    def __init__(self, device: cl.Device, size: int) -> None:
        context = cl.Context([device])
        self.queue = cl.CommandQueue(context)
        # Its sort allocates in every pass. With a pool, only the first round pays for that.
        self.pool = MemoryPool(ImmediateAllocator(self.queue))
        self.input = pyopencl.array.empty(self.queue, size, np.uint32, allocator=self.pool)
        self.output = pyopencl.array.empty_like(self.input)
        self.scan = ExclusiveScanKernel(context, np.uint32, "a+b", "0")
        self.sort = RadixSort(context, "unsigned *keys", key_expr="keys[i]", sort_arg_names=["keys"])

    def run(self, work: str) -> pyopencl.array.Array:
        result = self.output
        if work == "copy":
            cl.enqueue_copy(self.queue, self.output.data, self.input.data, byte_count=self.input.nbytes)
        elif work == "scan":
            self.scan(self.input, self.output, allocator=self.pool)
        else:
            (result,), _ = self.sort(self.input, key_bits=32, allocator=self.pool)
        self.queue.finish()
        return result


def scramble(keys: Keys) -> Keys:
    keys = keys * np.uint32(0x9E3779B1)
    keys ^= keys >> 16
    keys *= np.uint32(0x85EBCA6B)
    keys ^= keys >> 15
    return keys


def is_right(work: str, keys: Keys, output: Keys) -> bool:
    if work == "copy":
        return np.array_equal(keys, output)
    if work == "scan":
        return bool(output[0] == 0) and np.array_equal(np.diff(output), keys[:-1])
    return bool(np.all(output[:-1] <= output[1:]) and scramble(keys).sum() == scramble(output).sum())


def measure(peer: PyOpenCL, work: str, rounds: int, size: int) -> dict[str, object]:
    output = np.empty(size, np.uint32)
    device = whole = math.inf
    for number in range(rounds):
        begun = time.perf_counter()
        keys = scramble(np.arange(number * size, (number + 1) * size, dtype=np.uint32))
        peer.input.set(keys)
        uploaded = time.perf_counter()
        result = peer.run(work)
        device = min(device, time.perf_counter() - uploaded)
        result.get(ary=output)
        if not is_right(work, keys, output):
            sys.exit(f"its {work} is wrong")
        whole = min(whole, time.perf_counter() - begun)
    return {"work": work, "device_seconds": device, "whole_seconds": whole}


def main(name: str, rounds: int, size: int) -> None:
    devices = [device for platform in cl.get_platforms() for device in platform.get_devices() if name in device.name]
    if not devices:
        sys.exit(f"it has no device named {name}")
    peer = PyOpenCL(devices[0], size)
    for work in ("copy", "scan", "sort"):
        print(json.dumps(measure(peer, work, rounds, size)), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
