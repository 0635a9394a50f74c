"""What the commands for sentences and those for files both need."""

import sys
from dataclasses import replace
from pathlib import Path

from yakugo import Engine, Flag, Settings, files, load_settings
from yakugo.cli.terminal import print_warning, progress

STANDARD_INPUT = Path("-")


def new_engine(use_model: bool) -> Engine:
    return Engine(use_model=use_model, progress=progress, warn=print_warning)


def settings_for(folder: Path, method: str | None) -> Settings:
    settings = load_settings(folder)
    return replace(settings, method=method or settings.method)


def read_input(path: Path, encoding: str | None) -> files.TextFile:
    if path == STANDARD_INPUT:
        return files.decode(sys.stdin.buffer.read(files.MAX_BYTES + 1), "standard input", encoding)
    return files.read(path, encoding)


def record(file: str, flag: Flag) -> dict[str, object]:
    suggestions = [
        {
            "text": s.text,
            "score": round(s.score, 4),
            "sense": s.sense,
            "source": s.source,
            "doubt": s.doubt or None,
            "hits": s.hits,
            "query": s.query,
            "corpus": s.corpus or None,
            "replaces": s.replaces or None,
        }
        for s in flag.suggestions
    ]
    place = {
        "line": flag.line,
        "column": flag.column,
        "end_line": flag.end_line,
        "end_column": flag.end_column,
    }
    return {"file": file, **place, "code": flag.code, "text": flag.text, "suggestions": suggestions}
