"""Time every feature: `python -m benchmarks.speed DATA [PART…]`. Run `yakugo setup` first.

DATA holds english/elife.txt.xz and parallel/lectures.tsv.xz. If `vale` is on the PATH, it is timed beside `check`.
"""

import argparse
import os
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import editing, jobs, writing
from benchmarks.speed.drafts import Drafts
from training.bitexts import documents

PARTS = ("editor", "commands", "python", "jobs", "memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", choices=PARTS)
    arguments = parser.parse_args()
    pairs = list(chain(*documents(arguments.data, "lectures")))
    drafts = Drafts.of(arguments.data.absolute() / "english" / "elife.txt.xz", (pair[0] for pair in pairs[::20]))
    for part in arguments.parts or PARTS:
        with TemporaryDirectory() as name:
            os.environ["YAKUGO_HOME"] = str((folder := Path(name)) / "home")
            works = {
                "editor": partial(writing.time_editor, drafts),
                "commands": partial(writing.time_commands, drafts, folder),
                "python": partial(writing.time_python, drafts),
                "jobs": partial(jobs.time_jobs, drafts, pairs, folder),
                "memory": partial(editing.follow_memory, drafts),
            }
            works[part]()


if __name__ == "__main__":
    main()
