"""Count what translators wrote for a few morphemes together: "take a picture" for 写真を撮る."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from training.links import Pair
from training.table import NEGATION_REACH, NEGATIONS, Counts, is_negated
from yakugo.english.words import BE, FUNCTION_WORDS
from yakugo.japanese.morphemes import Morpheme, morphemes
from yakugo.japanese.script import has_japanese
from yakugo.lexicon.database import Lexicon
from yakugo.lexicon.entries import Translations, phrase_key

MAX_MORPHEMES, MAX_WORDS = 5, 4
MIN_USES = 3  # Weighted.
MIN_SHARE = 0.1
MAX_TRANSLATIONS = 5
SEEN = ""  # Counts the uses of the Japanese, whatever its English.
POSSESSIVES = ("my", "your", "his", "her", "our", "their", "its")
_CONTENT = ("名詞", "動詞", "形容詞", "形状詞", "副詞", "接頭辞", "接尾辞")
_INNER_WORDS = ("を", "が", "に", "で", "と", "へ", "から", "の", "な", "も", "は")
_INNER_ENGLISH = FUNCTION_WORDS - {
    "not",
    "no",
    "and",
    "or",
    "that",
    "which",
    "is",
    "was",
    "are",
    "were",
    "he",
    "she",
    "i",
}
_LIGHT = ("為る", "有る", "成る", "居る")
_PREDICATES = ("動詞", "形容詞")


def count(pairs: Iterable[Pair], lexicon: Lexicon) -> Counts:
    """A verb phrase is counted in its dictionary form, with "to" before it."""
    verb_of = cache(lambda word: next((lemma for lemma, tag in lexicon.lemmas(word) if tag.startswith("VB")), ""))
    counts: Counts = defaultdict(Counter)
    for pair in pairs:
        run, matches, links = pair.morphemes(), pair.words(), dict(pair.links)
        words = [match[0] for match in matches]
        linked = set(links.values())
        for start, end in _phrases(run):
            key = _key(tuple(run[start:end]))
            counts[key][SEEN] += 1
            content = [
                at
                for at in range(start, end)
                if run[at].tags[0] in _CONTENT and (at in links or run[at].standard not in _LIGHT)
            ]
            own = sorted(links[at] for at in content if at in links)
            if not own or len(own) < len(content) or own[-1] - own[0] >= MAX_WORDS:
                continue
            is_negative = any(morpheme.standard in NEGATIONS for morpheme in run[start : end + NEGATION_REACH])
            if is_negative != is_negated(pair.english, matches[own[0]].start()):
                continue  # 苦手 is not "good at".
            outside = linked.difference(links.get(at) for at in range(start, end))
            between = [at for at in range(own[0], own[-1]) if at not in own]
            if any(
                words[at] not in _INNER_ENGLISH or (at in outside and words[at] not in ("a", "the")) for at in between
            ):
                continue
            english = ["one's" if word in POSSESSIVES else word for word in words[own[0] : own[-1] + 1]]
            if run[end - 1].tags[0] in _PREDICATES:
                first, follows_be = english[0].lower(), own[0] > 0 and words[own[0] - 1] in BE
                if follows_be and not first.endswith("ing") and run[end - 1].standard != "為る":
                    english[:0] = "to", "be"
                elif (verb := verb_of(first)) and (links[content[-1]] == own[0] or len(own) == 1):
                    english[:1] = "to", verb
                else:
                    continue
            text = " ".join(english)
            if text.islower() and not FUNCTION_WORDS.issuperset(english[-1:]) and text.replace(" ", "").isascii():
                counts[key][text] += 1
    return defaultdict(Counter, {key: uses for key, uses in counts.items() if len(uses) > 1 or uses[SEEN] > 1})


def merge(parts: Iterable[tuple[Counts, int]]) -> dict[str, Translations]:
    weighted: Counts = defaultdict(Counter)
    for counts, weight in parts:
        for key, uses in counts.items():
            weighted[key].update({english: n * weight for english, n in uses.items()})
    table = {}
    for key, uses in weighted.items():
        seen = uses.pop(SEEN)
        common = uses.most_common(MAX_TRANSLATIONS)
        if shares := {text: round(n / (seen + 2), 2) for text, n in common if n >= max(MIN_USES, MIN_SHARE * seen)}:
            table[key] = Translations(seen, shares)
    return table


def _phrases(run: Sequence[Morpheme]) -> Iterator[tuple[int, int]]:
    def is_plain(morpheme: Morpheme) -> bool:
        is_word = morpheme.tags[0] in _CONTENT and not (morpheme.is_name or morpheme.is_numeral)
        return is_word and has_japanese(morpheme.surface) and morpheme.standard not in NEGATIONS[:3]

    for start, first in enumerate(run):
        if not is_plain(first) or first.tags[0] in ("接尾辞", "動詞"):
            continue
        for last in range(start + 1, min(start + MAX_MORPHEMES, len(run))):
            morpheme = run[last]
            if not (is_plain(morpheme) or morpheme.surface in _INNER_WORDS):
                break
            is_alone = last == start + 1 and morpheme.standard == "為る"
            if morpheme.tags[0] in ("名詞", "接尾辞", "動詞", "形容詞") and not is_alone:
                yield start, last + 1
            if morpheme.tags[0] == "動詞":
                break


def _key(run: tuple[Morpheme, ...]) -> str:
    """The links are between Sudachi's long morphemes, and the glosser works on short ones."""
    short = (morphemes(m.surface, short=True) if len(m.surface) > 2 and not m.conjugates else (m,) for m in run)
    return phrase_key(morpheme.standard for part in short for morpheme in part)
