#!/usr/bin/python3
"""Runs WSClean's Hogbom CLEAN and swbench's simd backend on the same generated images, each on one
thread. Prints their speeds by the time that they had a CPU, and fails if their models differ.

Usage: bench-wsclean.py SWBENCH [SIDE]
"""
import json
import os
import resource
import subprocess
import sys
import tempfile

import numpy as np
from astropy.io import fits

ITERATIONS, ROUNDS = 1000, 3
SWBENCH = os.path.abspath(sys.argv[1])
SIDE = sys.argv[2] if len(sys.argv) > 2 else "1024"
PREFIX = f"clean-full-{SIDE}"
IMAGES = f"--dirty {PREFIX}-dirty.fits --psf {PREFIX}-psf.fits --backend simd --threads 1"


def run(program, arguments):
    """Gives the CPU time that it took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([program, *arguments.split()], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{program} failed:\n{done.stdout}{done.stderr}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def prepare():
    """WSClean takes images only if they look like its own, and beside a measurement set."""
    run(SWBENCH, f"generate --workload clean --size {SIDE} -o .")
    for part in "dirty", "psf":
        with fits.open(f"{PREFIX}-{part}.fits", "update") as parts:
            parts[0].header.update(WSCIMGWG=1.0, WSCNORMF=1.0, WSCNVIS=1.0, WSCENVIS=1.0, WSCVWSUM=1.0)
    run("writems", "msname=empty.ms ra=12:00:00 dec=45.00.00 starttime=1Jan2020/12:00:00 nant=3 nchan=1")


def wsclean_s(iterations):
    return run("wsclean", f"-j 1 -size {SIDE} {SIDE} -scale 1asec -niter {iterations} -gain 0.1 "
                          f"-mgain 1 -no-fast-subminor -weight natural -beam-size 5 "
                          f"-reuse-psf {PREFIX} -reuse-dirty {PREFIX} empty.ms")


def swbench_s():
    """Gives the time that it took, and the time that the measured bandwidth allows."""
    run(SWBENCH, f"run --workload clean {IMAGES} --iterations {ITERATIONS} --repeats 3 "
                 f"--counters none --energy none --force -o speed.json")
    with open("speed.json", encoding="utf-8") as file:
        record = json.load(file)["records"][0]
    return (np.min(np.subtract(record["samples"]["wall_s"], record["samples"]["waited_s"] or 0)),
            record["work"] / 1e9 / (record["ceiling_rate"] or np.nan))


def main():
    prepare()
    rounds = [(wsclean_s(1), wsclean_s(1 + ITERATIONS), *swbench_s()) for _ in range(ROUNDS)]
    set_up_s, whole_s, own_s, ceiling_s = np.nanmin(rounds, axis=0)
    run(SWBENCH, f"clean {IMAGES} --iterations {1 + ITERATIONS} -o own")
    difference = np.abs(fits.getdata("own/model.fits") - fits.getdata("wsclean-model.fits")).max()
    print(f"{SIDE} x {SIDE}, iterations a second: WSClean {ITERATIONS / (whole_s - set_up_s):.0f}, "
          f"swbench {ITERATIONS / own_s:.0f}: {(whole_s - set_up_s) / own_s:.1f} times")
    print(f"swbench reaches {ceiling_s / own_s:.0%} of the measured bandwidth")
    print(f"The models differ by at most {difference:.1e}")
    return 0 if difference < 1e-5 else 1


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    sys.exit(main())
