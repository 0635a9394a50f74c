"""Read a Japanese sentence's content words."""

import re
from functools import lru_cache

from yakugo.japanese.morphemes import Morpheme, all_morphemes
from yakugo.japanese.romaji import romanize
from yakugo.japanese.script import HIRAGANA, KANJI, KATAKANA
from yakugo.mining.tokens import APART, Token

MODE = "B"
KINDS = (
    "名詞", "固有名詞", "サ変可能", "形状詞可能", "接頭辞", "接尾辞", "副詞可能", "形状詞", "する", "動詞", "形容詞",
    "非自立可能", "副詞", "代名詞", "数詞", "連体詞", "人名", "地名", "接続詞", "感動詞", "助数詞可能",
)  # fmt: skip
NOUNS = (*KINDS[: KINDS.index("する")], "人名", "地名", "助数詞可能")
_NEIGHBOURS = ("", *"をがはにでのとも", "から", *"なてた、。「」(・")
_CLASSES = {"名詞": 1, "接頭辞": 1, "接尾辞": 2, "動詞": 3, "助動詞": 4}
_SCRIPTS = re.compile(
    rf"([{KANJI}]$)|([{KANJI}]+$)|([{KATAKANA}ー]+$)|([{HIRAGANA}]{{1,2}}$)|([{HIRAGANA}]+$)|([ -~]+$)"
)
_ROOT = re.compile(f"[{KANJI}]")
_HELPERS = ("為る", "居る", "仕舞う", "おる", "下さる", "呉れる", "致す")
_EDGE = Morpheme("", "", "", "", ("",) * 6, known=True)
_romanized = lru_cache(1 << 16)(romanize)


def japanese_tokens(sentence: str) -> list[Token]:
    run = [_EDGE, *(each for each in all_morphemes(sentence, MODE) if each.tags[0] != "空白"), _EDGE]
    tokens, last = list[Token](), None
    for before, own, after in zip(run, run[1:], run[2:], strict=False):
        if own.tags[0] in ("助詞", "助動詞", "補助記号", "記号") or own.standard in _HELPERS:
            continue
        is_verbal = own.tags[0] == "名詞" and after.standard in ("為る", "出来る", "致す") and "サ変" in own.tags[2]
        word, root, form, sound, kind, spelling = _about(own, is_verbal)
        gap = "" if last is before and KINDS[tokens[-1].kind] in NOUNS and KINDS[kind] in NOUNS else APART
        neighbours = _neighbour_kind(before), _neighbour_kind(after)
        tokens.append(
            Token(word, root, before.surface, after.surface, own.surface, form, sound, gap, kind, spelling, *neighbours)
        )
        last = own
    return tokens


@lru_cache(1 << 16)
def _about(own: Morpheme, is_verbal: bool) -> tuple[str, str, str, str, int, int]:
    tags = ("する",) if is_verbal else own.tags[2::-1]
    kind = next((KINDS.index(tag) for tag in tags if tag in KINDS), 0)
    is_latin = own.surface.isascii()
    word = own.surface.lower() if is_latin and not own.is_numeral else own.standard
    form = own.lemma if own.conjugates else own.surface + "する" * is_verbal
    script, root = _SCRIPTS.match(own.surface), _ROOT.search(word)
    sound = word if is_latin or own.is_numeral else _romanized(own.reading)
    return word, root[0] if root else word[:3], form, sound, kind, (script and script.lastindex) or 0


def _neighbour_kind(neighbour: Morpheme) -> int:
    if neighbour.surface in _NEIGHBOURS:
        return _NEIGHBOURS.index(neighbour.surface)
    return len(_NEIGHBOURS) + _CLASSES.get(neighbour.tags[0], 0)
