"""TBX, in versions 2 and 3, and JMdict's own XML."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from yakugo.lexicon.glosses import phrases
from yakugo.readers import xml
from yakugo.term import Term
from yakugo.vocabulary import jmdict
from yakugo.vocabulary.formats.records import Found, Record, clean, part_of_speech

_REJECTED = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")


def records(texts: Iterable[str], name: str) -> Iterator[Record]:
    for number, element in enumerate(xml.records(texts, name, ("entry", "termEntry", "conceptEntry")), 1):
        yield f"entry {number}", _jmdict_terms(element) if element.tag == "entry" else _tbx_terms(element)


def _jmdict_terms(element: Element) -> Found:
    if not (entry := jmdict.entry_of(element)):
        return []
    terms = []
    for sense in entry.senses:
        forms = entry.forms if "uk" in sense.tags else entry.spellings or entry.readings
        pos = next(filter(None, map(part_of_speech, sorted(sense.tags, key=lambda tag: tag != "n"))), "")
        english = [phrase for gloss in sense.glosses for phrase in phrases(gloss)]
        terms += [Term(word, each, pos) for word in sense.only_for or [form.text for form in forms] for each in english]
    return terms


def _tbx_terms(element: Element) -> Found:
    sides: dict[str, list[tuple[str, str]]] = {"ja": [], "en": []}
    for section in (each for each in element if xml.language(each) in sides):
        for group in (each for each in section if each.tag in ("tig", "ntig", "termSec")):
            notes = {note.get("type"): (note.text or "").strip() for note in group.iter("termNote")}
            if not any(value.lower().startswith(_REJECTED) for value in notes.values()):
                pos = part_of_speech(notes.get("partOfSpeech", ""))
                sides[xml.language(section)] += ((clean("".join(term.itertext())), pos) for term in group.iter("term"))
    note = element.findtext(".//descrip[@type='definition']") or element.findtext(".//note") or ""
    return [Term(word, english, pos, note) for word, _ in sides["ja"] for english, pos in sides["en"]]
