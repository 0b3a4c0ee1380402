"""Documents with headings, from a few lines."""

from pathlib import Path

import comprehensum as cs
from comprehensum_shared.text.document import Heading

ANNUAL_REPORT = cs.read(Path(__file__).parents[1] / "examples" / "annual-report.md")[0]


def report(*blocks, **fields):
    """Each block is a paragraph, or a heading after its hash signs."""
    text, headings = "", []
    for block in blocks:
        words = block.lstrip("# ")
        if level := len(block) - len(block.lstrip("#")):
            headings.append(Heading(len(text), len(text) + len(words), level))
        text += words + "\n\n"
    return cs.Document(fields.pop("id", "report"), text, headings=tuple(headings), **fields)
