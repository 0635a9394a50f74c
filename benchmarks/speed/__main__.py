"""Time every feature: `python -m benchmarks.speed DATA [PART…]`. Run `yakugo setup` first.

DATA holds english/elife.txt.xz and parallel/lectures.tsv.xz. If `vale` is on the PATH, it is timed beside `check`.
"""

import argparse
import os
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import jobs, writing
from training.bitexts import documents

PARTS = ("editor", "commands", "python", "jobs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", choices=PARTS)
    arguments = parser.parse_args()
    english = arguments.data.absolute() / "english" / "elife.txt.xz"
    pairs = list(chain(*documents(arguments.data, "lectures")))
    for part in arguments.parts or PARTS:
        with TemporaryDirectory() as name:
            os.environ["YAKUGO_HOME"] = str((folder := Path(name)) / "home")
            works = {
                "editor": partial(writing.time_editor, english),
                "commands": partial(writing.time_commands, english, folder),
                "python": partial(writing.time_python, english),
                "jobs": partial(jobs.time_jobs, english, pairs, folder),
            }
            works[part]()


if __name__ == "__main__":
    main()
