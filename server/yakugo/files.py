"""The one place where bytes become text, and where edits go back into a file."""

import codecs
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from yakugo.edits import Edit, apply_edits
from yakugo.errors import InputError
from yakugo.saving import replace_file

ENCODINGS = ["utf-8", "euc_jp", "cp932", "cp1252"]
MAX_BYTES = 80_000_000

# English with curly quotes or a lone accent in cp1252 is often valid cp932 too: don’t reads as don稚.
_WESTERN = re.compile(rb"(?:[\x00-\x7f]++|[\x85\x91-\x97]++(?![\x80-\xff])|[\xa0-\xff](?![\x80-\xff]))*+")
# UTF-8 with one bad byte is often valid cp932 or cp1252 too, as nonsense.
_STARTS_AS_UTF_8 = re.compile(rb"[\x00-\x7f]*+[\xe3-\xe9][\x80-\xbf]{2}(?![\x80-\xe2])")


class TextFile(NamedTuple):
    name: str
    data: bytes
    text: str  # Without the byte order mark.
    encoding: str

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file's bytes with the edits made. All others stay, even where a character has two codes."""
        edits = sorted(edits)
        encode = codecs.getincrementalencoder(self.encoding)().encode
        try:
            encode("")  # Past any byte order mark of the encoder's own.
            byte = len(self.data) - len(encode(self.text))
            parts, done = [self.data[:byte]], 0
            for edit in edits:
                kept = byte + len(encode(self.text[done : edit.start]))
                parts += (self.data[byte:kept], encode(edit.text))
                byte, done = kept + len(encode(self.text[edit.start : edit.end])), edit.end
            data = b"".join([*parts, self.data[byte:]])
            if data.decode(self.encoding).lstrip("\ufeff") != apply_edits(self.text, edits).lstrip("\ufeff"):
                raise UnicodeError
        except UnicodeError as error:
            raise InputError(
                f"{self.name}: the result cannot be written in {self.encoding}. Save the file as UTF-8 first."
            ) from error
        return data


def decode(data: bytes, name: str, encoding: str | None = None) -> TextFile:
    from bs4.dammit import UnicodeDammit

    if len(data) > MAX_BYTES:
        raise InputError(f"{name}: the file is over the limit of {MAX_BYTES // 10**6} MB. Split it up.")
    if not data:
        return TextFile(name, data, "", "utf-8")
    read = UnicodeDammit(data, user_encodings=[encoding] if encoding else ENCODINGS)
    text, used = read.unicode_markup, read.original_encoding or ""
    if text is None or read.contains_replacement_characters or "\0" in text:
        raise InputError(f"{name}: this is not text in an encoding that yakugo knows. Name it with --encoding.")
    if encoding and not read.detector.sniffed_encoding and codecs.lookup(used) != codecs.lookup(encoding):
        raise InputError(f"{name}: this is not text in {encoding}.")
    if not encoding and used == "cp932" and _WESTERN.fullmatch(data):
        raise InputError(
            f"{name}: its encoding is ambiguous. Pass --encoding cp1252 if it is all English "
            "with curly quotes or accents, or --encoding cp932 if it holds Japanese."
        )
    if not encoding and used != "utf-8" and _STARTS_AS_UTF_8.match(data):
        raise InputError(f"{name}: it starts as UTF-8, but is cut short or mixed. Mend it, or name its --encoding.")
    return TextFile(name, data, text, used)


def read(path: Path, encoding: str | None = None) -> TextFile:
    try:
        with path.open("rb") as stream:
            return decode(stream.read(MAX_BYTES + 1), str(path), encoding)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error


def write_edits(path: Path, original: TextFile, edits: Iterable[Edit]) -> None:
    """Make the edits in the file that `original` was read from, unless it has changed since."""
    data = original.edited(edits)
    if data == original.data:
        return
    if not os.access(path, os.W_OK):
        raise InputError(f"{path}: the file is read-only or gone, so nothing was written.")
    if path.read_bytes() != original.data:
        raise InputError(f"{path}: the file changed meanwhile, so nothing was written. Run the command again.")
    replace_file(path, data)
