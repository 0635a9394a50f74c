"""Count the built-in phrases: `python -m training.phrases DATA`. It takes 6 GB of memory."""

import argparse
from array import array
from collections import defaultdict
from itertools import count
from pathlib import Path

import numpy as np

from training.splitter import paragraphs
from yakugo.english.sentences import split_sentences
from yakugo.lexicon.source import PHRASES
from yakugo_corpus import tokens
from yakugo_corpus.phrases import count_phrases
from yakugo_corpus.query import phrase


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds english/")
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    text = array("I")
    for paragraph in paragraphs(parser.parse_args().data):
        for sentence in split_sentences(paragraph):
            text.extend(map(numbers.__getitem__, (*phrase(sentence), tokens.END)))
    PHRASES.write_bytes(count_phrases(list(numbers), np.asarray(text)))


if __name__ == "__main__":
    main()
