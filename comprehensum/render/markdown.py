"""A summary as Markdown, with numbered citations."""

import re

from comprehensum.render.safe import one_line
from comprehensum.render.wording import cite
from comprehensum.results import Summary

# Not every dialect lets a backslash escape these, and all of them read entities.
_ESCAPES = str.maketrans(
    {character: f"&#{ord(character)};" for character in "~|^"}
    | {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
    | {character: f"\\{character}" for character in "\\`*_[]{}#$"}
)
_RUN = re.compile(r"""([\w@/](?:[^\s`<>()\[\]{}"“”|]*[\w/])?)""")
_ADDRESS = re.compile(r"://|www\.|@\w", re.IGNORECASE)
_LIST_OR_RULE = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+]))")

# Plain words in brackets are no link unless "(", "[" or ":" comes next, and they read better unescaped.
_BARE_BRACKETS = re.compile(r"\\\[((?=[\d ]*[^\W\d])[\w .,'’-]{2,})\\\](?=[.,;!?]| [^(\\])")


def to_markdown(summary: Summary) -> str:
    """Each sentence is followed by the number of its file and page. No document's text is live markup."""
    cited = cite(summary, _escape)
    blocks = [" ".join(f"{text} {mark}" for text, mark in paragraph) for paragraph in cited.paragraphs]
    sources = "\n".join(f"{number}. {name}" for number, name in enumerate(cited.sources, 1))
    doubt = [f"> {_escape(summary.doubt)}"] if summary.doubt else []
    return "\n\n".join([*doubt, *blocks, "## Sources", sources]) + "\n"


def _escape(text: str) -> str:
    # GitHub links a bare address however it is escaped, except in a code span.
    pieces = [
        f"`{piece}`" if position % 2 and _ADDRESS.search(piece) else piece.translate(_ESCAPES)
        for position, piece in enumerate(_RUN.split(one_line(text)))
    ]
    return _BARE_BRACKETS.sub(r"[\1]", _LIST_OR_RULE.sub(r"\1\\", "".join(pieces)))
