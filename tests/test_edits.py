"""Putting given English in a span's place."""

import pytest

from yakugo import apply_edits
from yakugo.document import Document
from yakugo.edits import merged
from yakugo.english.articles import indefinite_article


def replaced(text, *english, markup="markdown"):
    document = Document(text, markup)
    pairs = zip(document.findings(), english, strict=True)
    return apply_edits(text, merged(edit for finding, words in pairs for edit in document.edits(finding, words)))


@pytest.mark.parametrize(
    ("text", "english", "result"),
    [
        ("It is a 例.", "example", "It is an example."),
        ("An 方法 is known.", "method", "A method is known."),
        ("It is a例of it.", "example", "It is an example of it."),
        ("It is a **例**.", "example", "It is an **example**."),
        ('It is a "例".', "example", 'It is an "example".'),
        ("It is a**例**of it.", "example", "It is an **example** of it."),
        ("We saw the例**there**.", "example", "We saw the example **there**."),
        ("We saw `x`の例`y` in it.", "example", "We saw `x` example `y` in it."),
        ("It is vitamin A 過剰.", "excess", "It is vitamin A excess."),
        ("The data 例 is here.", "example", "The data example is here."),
        ("It is {例} of it.", "example", "It is {example} of it."),
        ("It is Fig.~例 of it.", "example", "It is Fig.~example of it."),
        ("It is a non-例.", "example", "It is a non-example."),
        ("It is a **重要**な point.", "important", "It is an **important** point."),
        ("It is [a 例](例) of it.", "example", "It is [an example](例) of it."),
        ("It is the 記号.", "*star* | <b>", "It is the \\*star\\* \\| \\<b\\>."),
        ("We obtain a\r\n効率的な algorithm.", "efficient", "We obtain an\r\nefficient algorithm."),
        ("> the 画像処理\n> 装置 here", "image processing unit", "> the image processing\n> unit here"),
        ("the 画像\n処理 here", "imaging", "the imaging\nhere"),
        ("It is the 画像\n処理.", "imaging", "It is the\nimaging."),
        ("It is the\n画像\n処理.", "imaging", "It is the\nimaging."),
        ("It is the 画像\n処理\n装置.", "image unit", "It is the image\nunit."),
    ],
)
def test_edit_mends_its_neighbours_and_nothing_else(text, english, result):
    assert replaced(text, english) == result


def test_plain_text_is_not_escaped():
    assert replaced("It is the 記号.", "*", markup="text") == "It is the *."


def test_neighbouring_spans_share_one_space():
    assert replaced("It is a 新しい**手法**.", "new", "method") == "It is a new **method**."


@pytest.mark.parametrize(
    ("article", "phrases"),
    [
        ("an", "apple, hour, honest man, RNN, MRI scan, FBI agent, LED, X-ray, n-gram, mRNA, umbrella, unknown"),
        ("an", "unimportant, uninformed, 8-bit, 11, 18000, 80, Indian, upper, urgent, SVM, heir"),
        ("a", "URL, NASA, RAM, user, university, uniform, unanimous, European, one-way, house, 110, U-turn, UNESCO"),
    ],
)
def test_article_goes_by_sound(article, phrases):
    assert [phrase for phrase in phrases.split(", ") if indefinite_article(phrase) != article] == []
