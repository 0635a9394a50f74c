"""The records of an XML file of any length and encoding."""

from collections.abc import Collection, Iterable, Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from yakugo.errors import InputError

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
FED_AT_ONCE = 100_000


def records(pieces: Iterable[str], name: str, tags: Collection[str]) -> Iterator[Element]:
    """Tags lose their namespaces. A record is emptied once the next is asked for."""
    parser: ElementTree.XMLPullParser[Element] = ElementTree.XMLPullParser(["end"])
    try:
        for part in (piece[at : at + FED_AT_ONCE] for piece in pieces for at in range(0, len(piece), FED_AT_ONCE)):
            parser.feed(part)
            for *_, element in parser.read_events():
                assert isinstance(element, Element)
                element.tag = element.tag.rpartition("}")[2]
                if element.tag in tags:
                    yield element
                    element.clear()
        parser.close()
    except ElementTree.ParseError as error:
        raise InputError(f"{name}: this XML is damaged ({error}).") from error


def language(element: Element) -> str:
    """The primary tag, with "ja" and "en" for their three letters."""
    tag = (element.get(_LANGUAGE) or element.get("lang") or "").lower().replace("_", "-").partition("-")[0]
    return {"jpn": "ja", "jp": "ja", "eng": "en"}.get(tag, tag)
