"""The formats with an entry on each line: Eijiro and Waeijiro, PDIC's one-line text, and EDICT."""

import re
from collections.abc import Callable, Iterator

from yakugo.japanese.script import has_japanese
from yakugo.lexicon.glosses import phrases
from yakugo.term import Term
from yakugo.vocabulary.formats.records import Found, part_of_speech

_LABEL = re.compile(r"\s*(?:\{([^{}]*)\}|〔)")
_REMARK = re.compile("◆|■・|【[^】]*[＠変化分節レベル発音]】")  # The rest of the line.
_ASIDE = re.compile(r"〔[^〕]*〕|《[^》]*》|〈[^〉]*〉|【[^】]*】|｛[^｝]*｝|＝?<→[^>]*>|\([^()]*\)")
_OPTIONAL = re.compile(r"（([^（）]*)）")
_ALTERNATIVE = re.compile(r"([一-鿿々]+|[ァ-ー]+|[一-鿿]*[ぁ-ゖ]+)［([^］]*)］|([A-Za-z-]+) ?\[([^\]]*)\]")
_EDICT = re.compile(r"(?P<words>[^ ]+) (?:\[(?P<readings>[^\]]*)\] )?/(?P<glosses>(?:.*/)?)")
_EDICT_TAGS = re.compile(r"(?:\((?:\d+|P|[a-z][\w,-]*|[A-Z][a-z]{1,5}|See [^()]*)\) ?|\{\w+\} ?)+")
_EDICT_MARKS = re.compile(r"\([^()]*\)")


def reader_for(sample: list[str]) -> Callable[[str], Found] | None:
    tests: dict[Callable[[str], Found], Callable[[str], object]] = {
        _eijiro: lambda line: line.startswith("■") and " : " in line,
        _pdic: lambda line: " /// " in line,
        _edict: lambda line: "\t" not in line and _EDICT.fullmatch(line),
    }
    lines = [line.strip() for line in sample if line.strip()]
    return next((read for read, test in tests.items() if 2 * sum(map(bool, map(test, lines))) >= len(lines) > 0), None)


def _eijiro(line: str) -> Found:
    head, mark, body = line.removeprefix("■").partition(" : ")
    return _entry(head, body) if mark else 'it has no " : "'


def _pdic(line: str) -> Found:
    head, mark, body = line.partition(" /// ")
    return _entry(head, body.partition(" / ")[0].replace(" \\ ", "●")) if mark else 'it has no " /// "'


def _entry(head: str, body: str) -> Found:
    """Either side may be the Japanese."""
    label = _LABEL.search(head, 1)
    head, pos = (head[: label.start()], part_of_speech(label[1] or "")) if label else (head, "")
    body = _ASIDE.sub("", _REMARK.split(body, 1)[0])
    if has_japanese(head):
        english = [each for part in re.split("[●;；、]", body) for each in _wordings(part)]
        return [Term(word, each, pos) for word in _wordings(_ASIDE.sub("", head)) for each in english]
    english = [each for wording in _wordings(head) for each in phrases(wording)][:1] if "~" in head else [head.strip()]
    return [
        Term(word, each, pos) for part in re.split("[、，；;●]", body) for word in _wordings(part) for each in english
    ]


def _wordings(text: str) -> Iterator[str]:
    """点検［検査］する is two, and so is 試作（用）棚. Only the first brackets of each kind are spelled out."""
    texts = [text.strip()]
    if "［" in text or "[" in text:
        if match := _ALTERNATIVE.search(text):
            words = [match[1] or match[3], *re.split("・|, ", match[2] or match[4] or "")]
            texts = [text[: match.start()] + word + text[match.end() :] for word in words]
        texts = [re.sub(r"［[^］]*］| ?\[[^\]]*\]", "", each).strip() for each in texts]
    for each in filter(None, texts):
        yield from (_OPTIONAL.sub("", each), _OPTIONAL.sub(r"\1", each)) if "（" in each else [each]


def _edict(line: str) -> Found:
    if not (entry := _EDICT.fullmatch(line)):
        return "it is no entry of EDICT"
    words = _EDICT_MARKS.sub("", entry["words"]).split(";")
    if "(uk)" in line and entry["readings"]:  # Usually in kana.
        words += _EDICT_MARKS.sub("", entry["readings"]).split(";")
    terms, pos = [], ""
    for gloss in entry["glosses"].split("/"):
        if tags := _EDICT_TAGS.match(gloss):
            pos, gloss = part_of_speech(tags[0][1:]) or pos, gloss[tags.end() :]
        if not gloss.startswith("EntL"):
            terms += [Term(word, phrase, pos) for phrase in phrases(gloss) for word in words]
    return terms
