"""What a run of the command costs."""

import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryFile

import psutil


def measured(*arguments: object) -> tuple[bytes, str]:
    """What it printed, and its time and peak memory, with its workers', in words."""
    with TemporaryFile() as output:
        started, peak = time.perf_counter(), 0
        command = [sys.executable, "-m", "yakugo", *map(str, arguments)]
        process = psutil.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(True))))
            time.sleep(0.05)
        if process.returncode:
            sys.exit(f"yakugo {arguments[0]} failed")
        output.seek(0)
        return output.read(), f"{time.perf_counter() - started:.1f} s, {peak / 1e6:.0f} MB"
