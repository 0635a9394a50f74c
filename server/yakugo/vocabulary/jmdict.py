"""Read JMdict's XML, and let a newer one take the place of the shipped extract."""

import json
import lzma
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import Element

from yakugo import folders, installation, saving
from yakugo.errors import InputError
from yakugo.japanese.script import normalize
from yakugo.lexicon import codes, source
from yakugo.lexicon.entries import Entry, Form, Sense
from yakugo.progress import Progress, silent
from yakugo.readers import xml
from yakugo.readers.packed import reading, unpacked
from yakugo.readers.pieces import pieces
from yakugo.readers.request import Request

URL = "https://www.edrdg.org/pub/Nihongo/JMdict_e.gz"
LEAST_ENTRIES = 170_000  # The shipped one has 191,540. EDRDG's file has at times been all but empty.
MAX_DOWNLOAD_BYTES = 200_000_000


def entry_of(element: Element) -> Entry | None:
    """None if it has no English."""

    def texts(parent: Element, *tags: str) -> list[str]:
        return [each.text for each in parent if each.tag in tags and each.text]

    def forms(tag: str, short: str) -> list[Form]:
        return [
            Form(normalize(text), codes.commonness(texts(each, f"{short}_pri")), "irreg" in notes or "dated" in notes)
            for each in element.iter(tag)
            for notes in [" ".join(texts(each, f"{short}_inf"))]
            for text in texts(each, f"{short}b")
        ]

    senses, parts_of_speech = [], list[str]()
    for sense in element.iter("sense"):
        parts_of_speech = texts(sense, "pos") or parts_of_speech  # They hold until others are given.
        tags = {code for tag in (*parts_of_speech, *texts(sense, "misc")) for code in codes.codes_of(tag)}
        tags |= {"field"} if texts(sense, "field") else set()
        english = (each for each in sense.iter("gloss") if xml.language(each) in ("", "en"))
        if glosses := [each.text for each in english if each.text and each.get("g_type") not in ("expl", "lit")]:
            senses.append(Sense(sorted(tags), glosses, list(map(normalize, texts(sense, "stagk", "stagr")))))
    entry = Entry(forms("k_ele", "ke"), forms("r_ele", "re"), senses)
    return entry if senses and entry.readings and element.findtext("ent_seq") != str(codes.DATE_STAMP_ENTRY) else None


def update_jmdict(file: Path | str = URL, progress: Progress = silent) -> int:
    """From a file or an address. Returns the number of entries. A bad file changes nothing."""
    with TemporaryDirectory() as folder:
        if str(file).startswith(("http://", "https://")):
            from yakugo.model.download import download_latest

            progress("Downloading JMdict", None)
            download_latest("JMdict", str(file), path := Path(folder, str(file).rpartition("/")[2]), MAX_DOWNLOAD_BYTES)
        else:
            path = Path(file)
        progress("Reading JMdict", None)
        with reading(str(file)), path.open("rb") as raw:
            elements = xml.records(pieces(unpacked(raw, path.name), Request(str(file))), str(file), ["entry"])
            lines = [json.dumps(entry, ensure_ascii=False) for entry in map(entry_of, elements) if entry]
    if len(lines) < LEAST_ENTRIES:
        raise InputError(f"{file} has only {len(lines):,} of JMdict's entries, so the old dictionary stays.")
    with folders.taking_turns("jmdict"):
        saving.replace_file(source.updated_jmdict(), lzma.compress("\n".join([*lines, ""]).encode(), preset=1))
    installation.set_up_lexicon(progress)
    return len(lines)
