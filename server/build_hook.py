"""Put extracts of JMdict, JMnedict, KANJIDIC and LemmInflect's English word list into the wheel.

Their sources are build requirements only. `yakugo.lexicon` describes the extracts and indexes them.
"""

import json
import lzma
import re
import runpy
import sqlite3
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from importlib.metadata import files
from pathlib import Path
from typing import Any

import jamdict_data
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from lemminflect.core.Inflections import Inflections

# The package cannot be imported yet, since its dependencies are not installed.
CODES = runpy.run_path(str(Path(__file__).parent / "yakugo" / "lexicon" / "codes.py"))
# JMnedict's types, as the letters of `yakugo.lexicon.entries.NameKind`. Any other is "t", a title.
NAME_KINDS = {"surname": "s", "given": "g", "fem": "g", "masc": "g", "person": "p", "place": "l", "unclass": "u"}
REMARK = re.compile(r" *\(.*\)")
MIXED_SCRIPT = re.compile(r"(?=.*[A-Za-z])(?=.*[ぁ-ヺ一-鿿])\w+")


class WordListHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        with closing(sqlite3.connect(jamdict_data.JAMDICT_DB_PATH)) as database:
            entries, names = list(read_entries(database)), list(read_names(database))
            kanji = list(read_kanji(database))
        forms = {form[0] for spellings, readings, _ in entries for form in spellings + readings}
        extracts: dict[str, Iterable[str]] = {
            "jmdict.jsonl.xz": (json.dumps(e, ensure_ascii=False, separators=(",", ":")) for e in entries),
            "jmnedict.tsv.xz": names,
            "kanji.tsv.xz": kanji,
            "mixed_script_words.txt": sorted(filter(MIXED_SCRIPT.fullmatch, forms)),
            "inflections.tsv.xz": map("\t".join, read_inflections()),
            "LICENSE-JMdict.md": [Path(jamdict_data.__file__).with_name("LICENSE.md").read_text("utf-8")],
            "LICENSE-LemmInflect.txt": [
                file.read_text("utf-8") for file in files("lemminflect") or () if file.name == "LICENSE"
            ],
        }
        for name, lines in extracts.items():
            data = "".join(f"{line}\n" for line in lines).encode()
            path = f"server/yakugo/data/{name}"
            Path(self.root, path).write_bytes(lzma.compress(data, preset=2) if ".xz" in name else data)
            build_data["artifacts"].append(path)


def read_entries(database: sqlite3.Connection) -> Iterator[tuple[list[Any], list[Any], list[Any]]]:
    """Yield each entry's spellings, readings and senses."""

    def grouped(query: str) -> defaultdict[int, list[Any]]:
        groups = defaultdict(list)
        for key, value in database.execute(query):
            groups[key].append(value)
        return groups

    def forms(table: str, prefix: str) -> defaultdict[int, list[Any]]:
        priorities = grouped(f"select kid, text from {prefix}P")
        irregular = grouped(f"select kid, text from {prefix}I where text like '%irreg%' or text like '%dated%'")
        groups = defaultdict(list)
        for key, entry, text in database.execute(f"select ID, idseq, text from {table} order by ID"):
            groups[entry].append([normal(text), CODES["commonness"](priorities[key]), int(key in irregular)])
        return groups

    spellings, readings = forms("Kanji", "KJ"), forms("Kana", "KN")
    notes = grouped("select sid, text from pos union all select sid, text from misc")
    technical = grouped("select sid, text from field")
    only_for = grouped("select sid, text from stagk union all select sid, text from stagr")
    glosses = grouped("select sid, text from SenseGloss order by rowid")
    for entry, sense_ids in grouped("select idseq, ID from Sense order by ID").items():
        senses = []
        for sense in sense_ids:
            tags = {code for note in notes[sense] for code in CODES["codes_of"](note)}
            tags |= {"field"} if sense in technical else set()
            senses.append([sorted(tags), glosses[sense], list(map(normal, only_for[sense]))])
        if entry != CODES["DATE_STAMP_ENTRY"]:
            yield spellings[entry], readings[entry], senses


def read_names(database: sqlite3.Connection) -> Iterator[str]:
    """Yield a line for each spelling, in their order. A name that has kanji is not listed under its kana."""
    names: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for spelling, kind, gloss in database.execute(
        """select coalesce(NEKanji.text, NEKana.text), NETransType.text, NETransGloss.text
        from NETranslation join NEKana using (idseq) left join NEKanji using (idseq)
        join NETransGloss on NETransGloss.tid = NETranslation.ID join NETransType on NETransType.tid = NETranslation.ID
        order by NETransGloss.rowid"""
    ):
        english, known, letter = REMARK.sub("", gloss), names[normal(spelling)], NAME_KINDS.get(kind, "t")
        if english and not english[:2].islower() and not re.search(r"[|\t()]", english):
            known[english] = known.get(english, "").replace(letter, "") + letter
    for spelling, known in sorted(names.items()):
        if known:
            yield f"{spelling}\t{'|'.join(f'{kinds} {english}' for english, kinds in known.items())}"


def read_kanji(database: sqlite3.Connection) -> Iterator[str]:
    """Yield each kanji with its first Sino-Japanese reading."""
    query = """select literal, value, min(reading.rowid) from character join rm_group on cid = character.ID
        join reading on gid = rm_group.ID where r_type = 'ja_on' group by literal"""
    return (f"{kanji}\t{reading.strip('-')}" for kanji, reading, _ in database.execute(query))


def normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def read_inflections() -> Iterator[tuple[str, str, str]]:
    """Yield a lemma, a Penn tag and the spellings of that form."""
    inflections = Inflections()
    for lemma in sorted(inflections._getInflDict()):
        if lemma.islower():
            for tag, spellings in inflections.getAllInflections(lemma).items():
                yield lemma, tag, "/".join(spellings)
