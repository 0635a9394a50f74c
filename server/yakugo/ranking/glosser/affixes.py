"""The English that an affix makes of a word's: 非線形 is "nonlinear", and 並列化 "parallelization"."""

from collections.abc import Iterator, Sequence

from yakugo.english.morphology import derive, inflect, with_suffixes
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.glosser.tables import table
from yakugo.ranking.glosser.weighing import Gloss, Head, Weigher

LEAST_HITS = 3  # Of a word that a rule has made.
BASES = 8

# "_" is the word. If it is joined on without a hyphen, the counts must know the result.
PREFIXES = table("""
    非:non_|non-_|un_|in_|im_|ir_|a_; 不:un_|in_|im_|ir_|dis_|non-_|lack of _; 未:un_|not yet _
    無:no _|_less|_-free|un_|non-_; 再:re_|re-_; 超:ultra_|super_|ultra-_|super-_; 多:multi_|multi-_; 反:anti_|anti-_
    準 半:semi_|semi-_|quasi-_; 副:sub_|vice _; 逆:inverse _|reverse _; 過:over_; 脱:de_|post-_; 新:new _
    旧:old _|former _; 高:high _|high-_; 低:low _|low-_; お ご 御:_
""")
SUFFIXES = table("""
    用 向け:for _|_; 別:by _|_-specific; 毎 ごと:per _|for each _; 中:during _|in _|under _; 後:after _|post-_
    前:before _|pre-_; 間:between _|inter-_; 内:in _|within _; 外:outside _; 上:on _|in _; 下:under _
    時:during _|at _|on _; 付き あり:with _
    なし:without _; 済み:already _; 型 式:_|_-type|_-based; 風 状:_-like|_-style; 製:made in _|_
    的:_; 性:_; 化:_; 可能:_; さ:_; 等 など:_ etc.|_ and so on; ベース:_-based
""")
# The suffix rules that give each kind of word, and the wording where none gives a real one.
_QUALITY = (
    "-:ity,ness,ibility,ability e:ity,ability,ibility le:ility ous:osity y:iness,iability "
    "ent:ence,ency ant:ance ate:acy"
)
_PROCESS = "-:ization,ification e:ization,ification y:ization,ification ic:ization,ation le:ilization ity:ization"
_DERIVED = {
    "性": (("mass", _QUALITY, ""),),
    "さ": (("mass", _QUALITY, ""),),
    "化": (
        ("mass", _PROCESS, "conversion to _"),
        ("verb", "-:ize,ify,en e:ize,ify,en y:ize,ify ic:ize,e le:ilize ity:ize", "make _"),
    ),
    "可能": (("adjective", "-:able,ible e:able,ible y:iable ate:able ation:able ion:able,ible", ""),),
    "者": (("singular", "-:er,or,ist e:er,or,ant y:ier,ist ion:or", ""),),
}
NEVER_WORDS = ("非", "不", "未", "お", "ご", "御", "的", "化", "可能", "さ")  # In a compound, these are only affixes.
DERIVING = (*_DERIVED, "的")


def prefixed(prefix: str, bases: Sequence[Gloss], weigher: Weigher) -> Iterator[Gloss]:
    for base in bases[:BASES]:
        for frame in PREFIXES[prefix]:
            yield from _framed(frame, base, base.head.kind, prefix, weigher)


def suffixed(suffix: str, bases: Sequence[Gloss], lexicon: Lexicon, weigher: Weigher) -> Iterator[Gloss]:
    for base in bases[:BASES]:
        *rest, last = base.words
        made = [(word, "adjective") for word in derive(last, "adjective", lexicon)] if suffix == "的" else []
        for kind, rules, frame in _DERIVED.get(suffix, ()):
            made += ((word, kind) for word in with_suffixes(last, rules) if weigher.hits(word) >= LEAST_HITS)
            if frame and base.head.kind not in ("verb", "plural"):
                yield from _framed(frame, base, kind, suffix, weigher)
        if suffix in ("型", "式", "済み") and base.head.kind == "verb" and not rest:
            made += ((word, "adjective") for word, tag in inflect(last, "verb", lexicon) if tag == "VBN")  # 分散型
        for word, kind in made:
            if kind != "verb" or not rest:
                yield _with_text(base, " ".join([*rest, word]), kind, f"derived {suffix}", weigher)
        for frame in SUFFIXES.get(suffix, ()):
            kind = (
                "phrase" if " _" in frame else base.head.kind if suffix in ("性", "化", "等", "など") else "adjective"
            )
            if base.head.kind != "verb" and not (frame == "_" and suffix in ("可能", "さ")):
                yield from _framed(frame, base, kind, suffix, weigher)


def _framed(frame: str, base: Gloss, kind: str, affix: str, weigher: Weigher) -> Iterator[Gloss]:
    text = frame.replace("_", base.text)
    is_joined = frame != "_" and frame.replace("_", "x").isalpha()
    if not is_joined or (len(base.words) == 1 and weigher.hits(text) >= LEAST_HITS):
        yield _with_text(base, text, kind, f"affix {affix} {frame}", weigher)


def _with_text(base: Gloss, text: str, kind: str, mark: str, weigher: Weigher) -> Gloss:
    is_new_word = text != base.text and not set(text.split()) >= set(base.words) and "-" not in text
    marks = "affix made a word" if is_new_word else f"affix beside {base.head.kind}", mark
    return weigher.respell(base, text.split(), Head(kind, text), *marks)._replace(lemmas=(text,))
