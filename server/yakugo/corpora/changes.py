"""The report of adding to a corpus."""

from dataclasses import dataclass, field

from yakugo.wording import counted


@dataclass
class Changes:
    """What adding did, in files."""

    added: int = 0  # New or changed.
    unchanged: int = 0
    forgotten: int = 0
    skipped: list[str] = field(default_factory=list)  # For each, a message with its name and the cause.
    other_kinds: dict[str, int] = field(default_factory=dict)  # The files that no reader takes, by suffix.

    def parts(self) -> list[str]:
        others = {"{:,} unchanged": self.unchanged, "{:,} forgotten": self.forgotten, "{:,} skipped": len(self.skipped)}
        return [f"{counted(self.added, 'file')} added", *(what.format(n) for what, n in others.items() if n)]

    def __str__(self) -> str:
        return ", ".join(self.parts())
