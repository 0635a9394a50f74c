"""Terms as TSV, CSV for Excel, TBX or JSON Lines. All but JSON can be imported again."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from html import escape

from yakugo.readers.tables import FORMULA_START
from yakugo.term import Term
from yakugo.version import VERSION

COLUMNS = ("japanese", "english", "score", "count", "kind", "pos", "new", "note", "example_japanese", "example_english")
_FORMULA = re.compile(f"^(?={FORMULA_START})")


def record(term: Term) -> dict[str, object]:
    japanese, english, pos, note, score, uses, *example, source, is_new = term
    values = japanese, english, score, uses, term.kind, pos, is_new, note, *example
    return {"kind": term.kind, **dict(zip(COLUMNS, values, strict=True)), "source": source}


def _rows(terms: Iterable[Term]) -> Iterator[list[str]]:
    yield list(COLUMNS)
    for term in terms:
        own = record(term) | {"new": "new" if term.is_new else "", "count": term.uses or ""}
        yield [str(own[column]) for column in COLUMNS]


def _tsv(terms: Iterable[Term]) -> Iterator[str]:
    return ("\t".join(row) + "\n" for row in _rows(terms))


def _csv(terms: Iterable[Term]) -> Iterator[str]:
    """Excel needs the byte order mark, and would run a cell that starts like a formula."""
    yield "\ufeff"
    for row in _rows(terms):
        yield ",".join('"{}"'.format(_FORMULA.sub("'", cell).replace('"', '""')) for cell in row) + "\r\n"


def _tbx(terms: Iterable[Term]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<martif type="TBX-Basic" xml:lang="en">\n'
    yield f"<martifHeader><fileDesc><sourceDesc><p>yakugo {VERSION}</p></sourceDesc></fileDesc>"
    yield '<encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc></martifHeader>\n<text><body>\n'
    for number, term in enumerate((term for term in terms if term.kind == "lexical"), 1):
        yield f'<termEntry id="t{number}">' + (term.note and f"<note>{escape(term.note)}</note>")
        for language, text, example in (
            ("ja", term.japanese, term.example_japanese),
            ("en", term.english, term.example_english),
        ):
            pos = term.pos and f'<termNote type="partOfSpeech">{term.pos}</termNote>'
            context = example and f'<descrip type="context">{escape(example)}</descrip>'
            yield f'<langSet xml:lang="{language}"><tig><term>{escape(text)}</term>{pos}{context}</tig></langSet>'
        yield "</termEntry>\n"
    yield "</body></text></martif>\n"


def _json(terms: Iterable[Term]) -> Iterator[str]:
    return (json.dumps(record(term), ensure_ascii=False) + "\n" for term in terms)


WRITERS: dict[str, Callable[[Iterable[Term]], Iterator[str]]] = {"tsv": _tsv, "csv": _csv, "tbx": _tbx, "json": _json}
