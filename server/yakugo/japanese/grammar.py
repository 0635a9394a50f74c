"""Read the grammar that an ending carries: the しなかった of 依存しなかった."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from yakugo.japanese.morphemes import Morpheme

WordClass = Literal["noun", "verb", "adjective", "adverb"]
Modal = Literal["can", "must", "should", "want", "need", "may", "will"]


@dataclass(frozen=True)
class Grammar:
    word_class: WordClass = "noun"  # "noun" is also any word whose ending does not tell.
    negative: bool = False
    past: bool = False
    passive: bool = False
    ongoing: bool = False  # ている
    copula: bool = False
    plural: bool = False
    modal: Modal | None = None
    potential: bool = False  # The "can" is only in the verb's shape, as in 使える. English often leaves that out.
    prepositions: tuple[str, ...] = ()  # What its particle may be in English.
    unread: bool = False  # The ending says something more, which the English will lack.


_VERB: dict[str, Any] = {"word_class": "verb"}
# Endings, as Sudachi's standard forms with spaces between, and what each sets.
_ENDINGS: dict[str, dict[str, Any]] = {
    ending: effect
    for endings, effect in (
        ("為る|を 為る|致す", _VERB),
        ("出来る|が 出来る|こと が 出来る|こと は 出来る|得る", _VERB | {"modal": "can"}),
        ("ない ば 成る ない|ない て は 成る ない|ない ば 行く ない|ない と 行く ない", {"modal": "must"}),
        ("ない ば 成る ます ず|ない ば 行く ます ず|ない て は 行く ない|ない と 行く ます ず", {"modal": "must"}),
        ("ず を 得る ない|ず を 得る ます ず", {"modal": "must"}),
        ("て は 行く ない|て は 行く ます ず|て は 成る ない", {"modal": "must", "negative": True}),
        ("必要 が 有る", {"modal": "need"}),
        ("必要 は 無い|必要 が 無い|必要 は 有る ます ず|ない て も 良い", {"modal": "need", "negative": True}),
        ("べし|べし だ|た 方 が 良い|方 が 良い", {"modal": "should"}),
        ("たい|たい と 思う|たがる|た がる", {"modal": "want"}),
        ("か も 知れる ない|か も 知れる ます ず|可能 性 が 有る|可能性 が 有る|て も 良い", {"modal": "may"}),
        ("れる|られる", {"passive": True}),
        ("ない|無い|ず|は 無い|は 有る ます ず|有る ます ず", {"negative": True}),
        ("で は 無い|で は 有る ます ず", {"negative": True, "copula": True}),
        ("た", {"past": True}),
        ("ます ず です た", {"negative": True, "past": True}),
        ("達|等|ら", {"plural": True}),
        ("に", {"prepositions": ("in", "to", "at", "on", "for")}),
        ("で", {"prepositions": ("in", "by", "with", "at")}),
        ("へ", {"prepositions": ("to",)}),
        ("から", {"prepositions": ("from",)}),
        ("まで", {"prepositions": ("until", "to")}),
        ("て 居る|て おる|てる|て 居る 所", {"ongoing": True}),
        # Politeness, aspect and the particles that English says by word order.
        ("ます|て|て 有る|て 仕舞う|ちゃう|て おく|て 来る|て 行く|て 下さる|て 呉れる|て 上げる|て 遣る", {}),
        ("よ|ね|わ|の だ|の です", {}),
        ("を|が|は|の", {}),
    )
    for ending in endings.split("|")
}
_HELPING_WORDS = ("非自立可能", "形容詞的")  # すぎる, 始める, やすい
_LONGEST_ENDING = max(ending.count(" ") for ending in _ENDINGS) + 1


def read_grammar(word: Morpheme, ending: Sequence[Morpheme]) -> Grammar | None:
    """The grammar of a word's last morpheme with its ending, or None if the ending holds further words."""
    grammar = _own_grammar(word, bare=not ending)
    keys = [_key(morpheme, is_last=morpheme is ending[-1]) for morpheme in ending]
    at = 0
    while at < len(ending):
        effect, length = _longest_ending(keys[at:])
        morpheme = ending[at]
        if morpheme.surface in ("だろう", "でしょう") and not (grammar.past or grammar.modal):
            grammar = replace(grammar, modal="will")
        elif keys[at] in ("だ", "です"):
            grammar = _with_copula(grammar, morpheme)
        elif effect is not None:
            clash = any(getattr(grammar, key) for key in effect.keys() & {"negative", "modal"})
            # 明確にする is "make clear", and 読むから is no "from".
            clash |= effect.get("word_class") == "verb" and grammar.word_class in ("adjective", "adverb")
            clash |= "prepositions" in effect and grammar.word_class != "noun"
            grammar = replace(grammar, **effect, unread=grammar.unread or clash)
        elif morpheme.standard == "有る" and grammar.copula:
            pass
        elif morpheme.surface in ("な", "なあ") and (at > 0 or word.tags[0] != "動詞"):
            pass  # Straight after a verb, it forbids.
        elif morpheme.standard == "せる" and not word.conjugates:
            pass  # 向上させる is the transitive "improve".
        elif morpheme.is_function_word or (morpheme.tags[1] in _HELPING_WORDS and (at > 0 or word.conjugates)):
            grammar = replace(grammar, unread=True)
        else:
            return None
        at += length
    last = ending[-1] if ending else word
    if last.tags[5].startswith(("仮定形", "意志推量形")) and grammar.modal != "will":
        grammar = replace(grammar, unread=True)
    return grammar


def _own_grammar(word: Morpheme, bare: bool) -> Grammar:
    if word.tags[0] == "動詞":
        return Grammar("verb")
    if word.tags[0] == "形容詞":
        return Grammar("adverb" if bare and word.surface.endswith("く") else "adjective")
    return Grammar()


def _key(morpheme: Morpheme, is_last: bool) -> str:
    if morpheme.surface == "で" and morpheme.tags[1] == "接続助詞":
        return "て"  # 読んで
    # With nothing after it, Sudachi takes the particle of 会議で for the copula.
    return "で" if morpheme.surface == "で" and is_last else morpheme.standard


def _longest_ending(keys: Sequence[str]) -> tuple[dict[str, Any] | None, int]:
    for length in range(min(len(keys), _LONGEST_ENDING), 0, -1):
        if (key := " ".join(keys[:length])) in _ENDINGS:
            return _ENDINGS[key], length
    return None, 1


def _with_copula(grammar: Grammar, copula: Morpheme) -> Grammar:
    if grammar.word_class == "verb":
        return grammar
    if copula.surface in ("な", "に"):
        return replace(grammar, word_class="adjective" if copula.surface == "な" else "adverb")
    return replace(grammar, copula=True)
