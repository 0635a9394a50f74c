"""Where the user's terms lie. Light enough to import anywhere."""

from pathlib import Path

from yakugo import folders


def glossary() -> Path:
    return folders.home() / "glossary.db"


def dictionary_folder() -> Path:
    return folders.home() / "dictionaries"


def dictionaries() -> list[Path]:
    return sorted(dictionary_folder().glob("*.db"))


def version(project: Path | None) -> tuple[object, ...]:
    """Differs from an earlier one if any term may have changed. All None if there is none."""
    return tuple(folders.version_of(path) if path else None for path in (glossary(), dictionary_folder(), project))
