"""The Penn tags, as spaCy gives them. A tag is stored as its place in `TAGS`, so the list may only grow."""

TAG_CODES = 256  # A form, which is a word with a tag, is stored as `word * TAG_CODES + tag`.
UNTAGGED = 0
NO_TAG = 1  # Of the token that ends a sentence.
_WORDS = """ADD AFX CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP TO UH
VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB"""
_MARKS = "$ '' , -LRB- -RRB- . : HYPH NFP SYM XX _SP ``"
TAGS = ("", "", *_WORDS.split(), *_MARKS.split())
# A word with another tag is its own lemma.
INFLECTED = ("JJR", "JJS", "MD", "NNS", "RBR", "RBS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ")
