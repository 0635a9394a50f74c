"""Cut problems for the glosser from linked sentences: a compound, a noun phrase, a clause or a name is put back."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator

from training.links import Pair
from training.problems import Problem
from yakugo.english.words import FUNCTION_WORDS
from yakugo.gap import Gap
from yakugo.japanese.morphemes import Morpheme, morphemes
from yakugo.japanese.script import LETTERS, has_japanese
from yakugo.lexicon.database import Lexicon
from yakugo.ranking.glosser import loanwords, sounds
from yakugo.ranking.glosser.chunks import plain
from yakugo.ranking.glosser.words import surface

PREDICATE_WORDS = 5  # The most in a short predicate's English,
PREDICATE_CONTENT = 3  # and the most content words in its Japanese. Both have at least two.
MAX_MORPHEMES, MAX_WORDS = 8, 7
MAX_PER_JAPANESE = 2
LEAST_SOUND_FIT = -3  # The log-probability, for each beat, of a word that the katakana is taken to spell.
_SUBJECTS = {
    "I": "私|わたし|僕|俺",
    "We": "私たち|私達|我々|僕たち|僕ら",
    "You": "あなた|君|きみ",
    "He": "彼",
    "She": "彼女",
    "They": "彼ら|彼等",
    "Tom": "トム",
    "Mary": "メアリー",
    "It": "それ",
    "This": "これ",
    "That": "それ|あれ",
}
_CONTRACTIONS = {
    "can't": "cannot",
    "won't": "will not",
    "n't": " not",
    "'m": " am",
    "'re": " are",
    "'ve": " have",
    "'ll": " will",
    "'s(?= been| got)": " has",
    r"\b([Hh]e|[Ss]he|[Ii]t|[Tt]hat)'s": r"\1 is",
    r"^(Tom|Mary)'s(?= (?:a|an|the|not|very|\w+ing)\b)": r"\1 is",
}
_CONTENT = ("名詞", "代名詞", "動詞", "形容詞", "形状詞", "副詞")


def first(problems: Iterable[Problem], size: int) -> list[Problem]:
    """In a fixed random order."""
    uses: Counter[str] = Counter()
    chosen = []
    for problem in sorted(problems, key=lambda problem: zlib.crc32("".join(problem.gap[:3]).encode())):
        uses[problem.gap.japanese] += 1
        if uses[problem.gap.japanese] <= MAX_PER_JAPANESE:
            chosen.append(problem)
    return chosen[:size]


def predicates(pair: Pair, more: int = 0) -> Iterator[Problem]:
    """A whole sentence but for its subject, with so many `more` words than a short one.

    Contractions are written out, as in the prose that yakugo is for.
    """
    english = pair.english
    for short, full in _CONTRACTIONS.items():
        english = re.sub(short, full, english)
    match = re.fullmatch(r"(\w+) ([a-z][A-Za-z' ]+)\.", english)
    if not match or match[1] not in _SUBJECTS or not 1 < len(match[2].split()) <= PREDICATE_WORDS + more:
        return
    subject = f"(?:{_SUBJECTS[match[1]]})[はが]、?"
    # Japanese often leaves "I" unsaid.
    japanese = re.fullmatch(f"(?:{subject}){'?' * (match[1] == 'I')}([{LETTERS}ー]+)。", pair.japanese)
    if japanese and 2 - more <= sum(map(_is_content, _without_endings(japanese[1]))) <= PREDICATE_CONTENT + more:
        kind = "predicate" if japanese.start(1) else "predicate alone"
        yield Problem(Gap(f"{match[1]} ", japanese[1], "."), match[2], kind, pair.document)


def phrases(pair: Pair) -> Iterator[Problem]:
    """Runs of Japanese whose content words are all linked, and to a stretch of English that holds no other."""
    run, words, links = pair.morphemes(), pair.words(), dict(pair.links)
    if has_japanese(pair.english) or len(words) > 45:
        return
    for start, end, kind in _stretches(run):
        content = [at for at in range(start, end) if _is_content(run[at]) or run[at].tags[1] == "名詞的"]
        if not content or any(at not in links for at in content):
            continue
        own = {links[at] for at in range(start, end) if at in links and (at in content or not run[at].is_function_word)}
        low, high = min(own), max(own)
        others = [words[at][0] for at in range(low, high) if at not in own]
        if high - low >= MAX_WORDS or not FUNCTION_WORDS.issuperset(others):
            continue
        if kind == "clause" and links[content[-1]] > low + (run[start].tags[0] == "副詞"):
            continue
        is_unlinked = [
            at not in links.values() and words[at][0].lower() not in FUNCTION_WORDS for at in range(len(words))
        ]
        if any(is_unlinked[at] and words[at][0].isalpha() for at in (low - 1, high + 1) if 0 <= at < len(words)):
            continue
        # Writers type the article themselves only some of the time.
        takes_article = (
            kind == "phrase" and low > 0 and words[low - 1][0].lower() in ("a", "an", "the") and len(words) % 2
        )
        begin, stop = words[low - takes_article].start(), words[high].end()
        answer, japanese = pair.english[begin:stop], surface(plain(run[start:end]))
        is_plain = re.fullmatch(r"[a-z' -]+", answer[begin == 0 :]) and answer.split()[-1] not in FUNCTION_WORDS
        if is_plain and len(morphemes(japanese, short=True)) > 1:
            yield Problem(Gap(pair.english[:begin], japanese, pair.english[stop:]), answer, kind, pair.document)


def foreign_words(pair: Pair, lexicon: Lexicon) -> Iterator[Problem]:
    """Katakana that no dictionary has, with the capitalised word of the English that sounds most like it."""
    for katakana in dict.fromkeys(loanwords.KATAKANA.findall(pair.japanese)):
        if lexicon.entries(katakana) or lexicon.names(katakana):
            continue
        words = {word[0].lower(): word for word in pair.words() if word[0].isalpha()}
        said = sounds.beats(katakana)
        for found in sounds.search(said, 16, sorted(words))[:1] if 2 < len(said) <= loanwords.MAX_BEATS else ():
            word = words.get(found.text)
            is_alike = found.log_probability > LEAST_SOUND_FIT * len(said) and len(found.text) >= len(said)
            if word and is_alike and word[0].istitle() and pair.english.lower().count(found.text) == 1:
                gap = Gap(pair.english[: word.start()], katakana, pair.english[word.end() :])
                yield Problem(gap, word[0], "katakana", pair.document)


def _stretches(run: tuple[Morpheme, ...]) -> Iterator[tuple[int, int, str]]:
    def is_noun(at: int) -> bool:
        return 0 <= at < len(run) and run[at].tags[0] in ("名詞", "接頭辞", "接尾辞", "形状詞")

    for start, opening in enumerate(run):
        if (
            is_noun(start - 1)
            or opening.is_function_word
            or opening.tags[0] in ("接尾辞", "動詞")
            or opening.standard == "こと"
        ):
            continue
        has_link = has_role = False
        for end in range(start + 1, min(start + MAX_MORPHEMES, len(run)) + 1):
            last = run[end - 1]
            if not has_japanese(last.surface) or last.is_name or last.is_numeral or last.surface == "は":
                break
            if last.tags[0] == "動詞" and has_role:
                if end == len(run) or run[end].standard not in ("ない", "れる", "られる", "せる", "ず"):
                    yield start, end, "clause"
                break
            has_role |= last.surface in ("を", "に", "で", "から", "へ", "と") or last.tags[0] == "副詞"
            has_link |= last.is_function_word or last.conjugates or last.tags[0] == "連体詞"
            ends_noun = last.tags[0] in ("名詞", "接尾辞") and not is_noun(end)
            if ends_noun and not has_role and (end == len(run) or run[end].standard not in ("為る", "出来る")):
                yield start, end, "phrase" if has_link else "compound"


def _is_content(morpheme: Morpheme) -> bool:
    return morpheme.tags[0] in _CONTENT and morpheme.standard not in ("為る", "こと")


def _without_endings(japanese: str) -> Iterator[Morpheme]:
    run = morphemes(japanese)
    for before, morpheme in zip((None, *run), run, strict=False):
        if not (before and before.tags[1] == "接続助詞" and morpheme.tags[1] == "非自立可能"):
            yield morpheme
