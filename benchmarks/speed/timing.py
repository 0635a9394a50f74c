"""Stopwatches and their report."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def report(what: str, times: list[float]) -> None:
    p95 = f"  p95 {statistics.quantiles(times, n=20)[-1]:7.1f} ms" if len(times) >= 20 else ""
    print(f"{what:68} median {statistics.median(times):7.1f} ms{p95}", flush=True)


def run(*arguments: object) -> None:
    done = subprocess.run([sys.executable, "-m", "yakugo", *map(str, arguments)], capture_output=True)
    if done.returncode > 1:
        sys.exit(done.stderr.decode())
