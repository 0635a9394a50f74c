"""What LaTeX's commands and environments mean for the prose."""

import re
from typing import Literal, NamedTuple

from yakugo.markup.blocks import Macros
from yakugo.markup.prose import STAND_IN

# "inline" goes on with the sentence, and a "body" is a passage of its own. "guess" is inline if it reads as words.
Argument = Literal["key", "inline", "guess", "body", "display", "note"]
ANY_NUMBER = 9
BREAK = "\n\n"


class Meaning(NamedTuple):
    symbol: str  # What it gives the prose if none of its arguments does: `BREAK` ends the passage.
    arguments: tuple[Argument, ...]  # Those in braces. Optional ones are keys, but for a heading's short form.


def _each(names: str, symbol: str, *arguments: Argument) -> dict[str, Meaning]:
    return dict.fromkeys(names.split(), Meaning(symbol, arguments))


def _all(argument: Argument) -> tuple[Argument, ...]:
    return (argument,) * ANY_NUMBER


_MEANINGS = {
    **_each(
        """emph textbf textit textsl textsc textrm textsf textup textmd textnormal text underline uline ul hl mbox fbox
        makebox enquote alert structure added hyperref only uncover visible onslide centerline""",
        "",
        "inline",
    ),
    **_each("textcolor colorbox href hyperlink parbox scalebox rotatebox raisebox", "", "key", "inline"),
    **_each("multicolumn multirow resizebox", "", "key", "key", "inline"),
    **_each("replaced texorpdfstring", "", "inline", "key"),
    **_each(
        """part chapter section subsection subsubsection paragraph subparagraph title subtitle caption subcaption
        frametitle framesubtitle keywords""",
        BREAK,
        "display",
    ),
    **_each("captionof", BREAK, "key", "display"),
    **_each("footnote footnotetext thanks abstract", "", "body"),
    **_each("todo TODO fixme FIXME memo note comment marginpar", "", "note"),
    **_each("label index vspace hspace color deleted nocite", "", "key"),
    **_each(
        """documentclass usepackage RequirePackage input include includegraphics graphicspath bibliography
        bibliographystyle addbibresource author authors affiliation affil address institute institution email date
        jtitle jauthor jabstract jkeyword IEEEauthorblockN IEEEauthorblockA hypersetup lstset setlength pagestyle
        newcommand renewcommand providecommand DeclareRobustCommand NewDocumentCommand DeclareMathOperator def gdef
        edef newenvironment renewenvironment newtheorem crefname Crefname setmainfont setCJKmainfont setmainjfont
        newacronym newglossaryentry begin end""",
        BREAK,
        *_all("key"),
    ),
    **_each("\\ item par newline maketitle hline toprule midrule bottomrule newpage clearpage", BREAK),
    **_each(
        """bf it em rm sf sl sc bfseries itshape scshape normalfont tiny scriptsize footnotesize small normalsize large
        Large LARGE huge Huge centering noindent indent relax protect xspace pause - / @ ' " ` ^ ~ = . c v u""",
        "",
    ),
    **_each(", ; : quad qquad space hfill", " "),
    **_each("dots ldots textellipsis", "…"),
    **{space: Meaning(" ", ()) for space in " \t\n"},
    **{character: Meaning(character, ()) for character in "%&$#_{}"},
}
_WORD_WITH_KEYS = re.compile(r"(?i:.*cite.*|.*ref|gls.*|acs?|acr.*)|texttt|ruby|jruby|textja|foreignlanguage|SI|qty")
_BY_USER = {
    "prose": Meaning("", _all("inline")),
    "key": Meaning(STAND_IN, _all("key")),
    "note": Meaning("", _all("note")),
}

# Environments that hold no prose. Those of math hold a word's place.
MATH_ENVIRONMENTS = "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|IEEEeqnarray|dmath"
CODE_ENVIRONMENTS = (
    "verbatim|Verbatim|lstlisting|minted|alltt|comment|filecontents|tikzpicture|picture|algorithmic|thebibliography"
    "|otherlanguage|jabstract|jkeyword|CCSXML"
)
DISPLAY_ENVIRONMENTS = "quote|quotation|verse|displayquote"


def meaning_of(name: str, macros: Macros) -> Meaning:
    """An unknown macro may well take a label, which an edit would break."""
    if kind := dict(macros).get(name):
        return _BY_USER[kind]
    return _MEANINGS.get(name) or Meaning(STAND_IN, _all("key") if _WORD_WITH_KEYS.fullmatch(name) else _all("guess"))
