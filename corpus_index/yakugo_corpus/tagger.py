"""spaCy's English pipeline, run on our own tokens. It is the only module that imports spaCy."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps
from threadpoolctl import ThreadpoolController

from yakugo_corpus import tokens
from yakugo_corpus.arrays import Array
from yakugo_corpus.errors import CorpusError
from yakugo_corpus.tags import TAGS

THREADS = min(os.cpu_count() or 1, 8)
SENTENCES_PER_PASS = 128
WORDS_PER_DOC = 1000

# spaCy's own tokeniser would have split these, or told the model what they stand for.
_FOR_THE_MODEL = {"cannot": "can", "ca": "can", "wo": "will", "n't": "not"}
_HYPHEN = re.compile(r"(?<=[^\W\d])([-‐‑])(?=\w)")
_SPACED_TOKEN = re.compile(f"(?:{tokens.TOKEN.pattern})[ ]?", re.VERBOSE)  # The model looks at the space too.


class Parsed(NamedTuple):
    """A token in its sentence."""

    tag: str
    relation: str
    head: int
    noun_phrase: range | None  # The innermost one that holds it.


class Tagger:
    def __init__(self, folder: Path) -> None:
        try:
            self._nlp = spacy.load(folder, exclude=["ner", "senter"])
        except (OSError, ValueError) as error:
            raise CorpusError(f"the tagger in {folder} is damaged.") from error
        self.name = "{lang}_{name}-{version}".format_map(self._nlp.meta)
        features, tagger = (self._nlp.get_pipe(name) for name in ("tok2vec", "tagger"))
        self._embed, self._encode = (features.model.get_ref(name) for name in ("embed", "encode"))  # type: ignore[attr-defined]
        self._output = tagger.model.get_ref("softmax")  # type: ignore[attr-defined]
        codes: list[int] = [TAGS.index(label) for label in tagger.labels]  # type: ignore[attr-defined]
        self._codes = np.array(codes, np.uint8)
        self._blas = ThreadpoolController()
        # NumPy multiplies matrices three times as fast as spaCy's own library, and releases the GIL.
        for layer in (*self._embed.walk(), *self._encode.walk(), self._output):
            layer.ops = NumpyOps(use_blis=False)

    def tag_codes(self, sentences: Sequence[str]) -> Array:
        """The code of each token's tag, for some clean sentences in a row. A spelling is embedded only once."""
        numbers: dict[str, int] = {}
        pieces = [list(map(_pieces, _SPACED_TOKEN.findall(sentence))) for sentence in sentences]
        rows = [[numbers.setdefault(piece, len(numbers)) for token in each for piece in token] for each in pieces]

        def tag(first: int) -> Array:
            encoded = self._encode.predict([embedded[row] for row in rows[first : first + SENTENCES_PER_PASS]])
            best: Array = self._output.predict(np.concatenate(encoded)).argmax(axis=1)
            return best

        with self._nlp.memory_zone():
            (embedded,) = self._embed.predict([self._doc(list(numbers))])
        with self._blas.limit(limits=1), ThreadPoolExecutor(THREADS) as threads:
            labels = np.concatenate(list(threads.map(tag, range(0, len(rows), SENTENCES_PER_PASS))))
        codes: Array = self._codes[labels[np.cumsum([len(token) for each in pieces for token in each]) - 1]]
        return codes

    def lemmas(self, words: Sequence[str], tags: Sequence[str]) -> list[str]:
        """The lemma of each folded word with its tag. spaCy's rules need no more context."""
        ruler, lemmatizer = (self._nlp.get_pipe(name) for name in ("attribute_ruler", "lemmatizer"))
        lemmas: list[str] = []
        for first in range(0, len(words), WORDS_PER_DOC):
            part = slice(first, first + WORDS_PER_DOC)
            with self._nlp.memory_zone():
                doc = Doc(self._nlp.vocab, words=list(words[part]), tags=list(tags[part]))
                lemmas += (token.lemma_.lower() for token in lemmatizer(ruler(doc)))
        return lemmas

    def parse(self, sentence: str) -> list[Parsed]:
        """An item for each of `tokens.split(sentence)`."""
        pieces = list(map(_pieces, _SPACED_TOKEN.findall(tokens.cleaned(sentence))))
        owners = [at for at, token in enumerate(pieces) for _ in token]
        with self._nlp.memory_zone():
            doc = self._nlp(self._doc([piece for token in pieces for piece in token]))
            phrases = [range(owners[chunk.start], owners[chunk.end - 1] + 1) for chunk in doc.noun_chunks]
            last_pieces = dict(zip(owners, doc, strict=True))
            return [
                Parsed(piece.tag_, piece.dep_, owners[piece.head.i], next((p for p in phrases if at in p), None))
                for at, piece in last_pieces.items()
            ]

    def _doc(self, pieces: Sequence[str]) -> Doc:
        return Doc(self._nlp.vocab, [piece.rstrip(" ") for piece in pieces], [piece[-1] == " " for piece in pieces])


@lru_cache(1 << 16)
def _pieces(spaced: str) -> tuple[str, ...]:
    """The model knows hyphenated words only in parts. The last part's tag is the word's."""
    token = spaced.rstrip(" ")
    return tuple(_HYPHEN.split(_FOR_THE_MODEL.get(tokens.fold(token), token) + spaced[len(token) :]))
