"""Hard wraps that stand for no space. All other line ends are left to the sentence splitter."""

import re

from comprehensum_shared.text.punctuation import ENDINGS

UNSPACED = "\u3000-\u9fff\uff00-\uffef"
"""Chinese and Japanese, with their punctuation, for use in a character class."""

# In "short- and long-term", the hyphen stands for a word that comes later.
JOINERS = "(?:and|or|nor|to|and/or|rather|versus|vs\\.|und|oder|bis|sowie|bzw\\.|et|ou|och|og|eller)"
_AFTER_HYPHEN = re.compile(rf"-\n(?:(?<=\w-\n)|(?<=\w--\n))(?=\w)(?!{JOINERS}[ \n])")
_IN_UNSPACED = re.compile(rf"\n(?<=[{UNSPACED}]\n)(?=[{UNSPACED}])")
_PARAGRAPH = re.compile(r"^.++(?:\n.+)+", re.MULTILINE)


def join_unspaced(paragraph: str) -> str:
    return paragraph if paragraph.isascii() else _IN_UNSPACED.sub("", paragraph)


def join_wraps(paragraph: str) -> str:
    """For text in which every line end is a wrap: "well-\\nknown" is one word."""
    return join_unspaced(_AFTER_HYPHEN.sub("-", paragraph))


def join_evident_wraps(text: str) -> str:
    """For plain text, in which a line end may also part two items of a list."""
    text = _AFTER_HYPHEN.sub("-", text)
    return _PARAGRAPH.sub(_join_if_filled, text) if not text.isascii() and _IN_UNSPACED.search(text) else text


def _join_if_filled(paragraph: re.Match[str]) -> str:
    *filled, last = map(len, paragraph[0].split("\n"))
    is_wrapped = min(filled) >= max(12, 0.75 * max(*filled, last)) and paragraph[0][-1] in ENDINGS
    return join_unspaced(paragraph[0]) if is_wrapped else paragraph[0]
