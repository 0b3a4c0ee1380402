"""A summary as Markdown, with citations."""

import re

from comprehensum.render import themes
from comprehensum.render.citations import cite, uncited
from comprehensum.render.safe import one_line
from comprehensum.render.wording import paragraphs
from comprehensum.results import Summary, Themes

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
    """Each sentence is followed by its citation. No document's text is live markup."""
    if isinstance(summary, Themes):
        return themes.as_markdown(summary, _escape)
    citations, sources = cite(summary)
    marks = [each.mark if each.is_number else _escape(each.mark) for each in citations]
    texts = (f"{_escape(each.shown)} {mark}" for each, mark in zip(summary.sentences, marks, strict=True))
    by_author = "\n".join(f"- {_escape(each.entry)}" for each in sources if not each.is_number)
    by_number = "\n".join(f"{each.label}. {_escape(each.entry)}" for each in sources if each.is_number)
    blocks = [f"> {_escape(summary.doubt)}"] if summary.doubt else []
    blocks += [*paragraphs(summary, texts), "## Sources", *filter(None, [by_author, by_number])]
    if lines := uncited(summary):
        blocks += ["## Not cited", "\n".join(f"- {_escape(line)}" for line in lines)]
    return "\n\n".join(blocks) + "\n"


def _escape(text: str) -> str:
    # GitHub links a bare address however it is escaped, except in a code span.
    pieces = [
        f"`{piece}`" if position % 2 and _ADDRESS.search(piece) else piece.translate(_ESCAPES)
        for position, piece in enumerate(_RUN.split(one_line(text)))
    ]
    return _BARE_BRACKETS.sub(r"[\1]", _LIST_OR_RULE.sub(r"\1\\", "".join(pieces)))
