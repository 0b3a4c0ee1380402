"""What the layout of long documents says: which sentences stand out, and which parts each speaks for."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Doubles, Flags, Ints
from comprehensum_shared.discourse.statements import Statements, statements
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.signals.quality import SOUND
from comprehensum_shared.signals.structure.focus import focus
from comprehensum_shared.signals.structure.layout import DIALOGUE, Layout, weighed
from comprehensum_shared.signals.structure.prose import prose
from comprehensum_shared.signals.structure.shares import shares
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.outline import LONG_SENTENCES, Outlines

_LEAST_HEADINGS = 3
_FICTION_WORDS = 17  # in a sentence
_STATEMENT = 2.0  # the prominence of a thesis or a headline result, against that of its place
_LATER = 0.3  # the power at which headline results fade with their rank


class Structure(NamedTuple):
    prominence: Doubles
    """1 amid a paragraph of the body. 0 for back matter, boilerplate and cross-references."""
    focus: Doubles
    """How closely the text around it keeps to the subject. About 1 on average, and always in fiction."""
    is_prose: Flags
    in_summary: Flags
    passage: Ints
    """The first sentence under the same heading."""
    says: Statements
    headlines: Doubles
    """From 0 to 1: how far it gives the main results. A report gives its totals first."""
    shares: Rows
    """Sentences by parts: how far each speaks for its document and each section around it."""
    weights: Doubles
    """Each part's. A section's is divided among the parts inside it."""
    is_fiction: bool
    """Much of it is dialogue, in shorter sentences than a news feature's."""


def structure(corpus: Corpus, quality: Bytes) -> Structure | None:
    """None unless most of the input is long or has headings. A transcript has no layout."""
    sizes = corpus.document_sizes
    laid_out = (
        size
        for size, each in zip(sizes.tolist(), corpus.documents, strict=True)
        if (size >= LONG_SENTENCES or len(each.headings) >= _LEAST_HEADINGS) and not each.turns
    )
    if 2 * sum(laid_out) <= len(corpus):
        return None
    says, outlines = statements(corpus), Outlines(corpus)
    layout = Layout(found := prose(corpus, says, quality == SOUND))
    documents = [layout.read(outlines.of(number)) for number in np.flatnonzero(sizes).tolist()]
    prominence = layout.prominence * np.where(says.thesis | says.headline, _STATEMENT, 1)
    if not prominence.any():
        return None
    parts = list(weighed(documents if len(documents) > 1 or documents[0].children else []))
    is_fiction = bool(found.is_quotation.mean() >= DIALOGUE and corpus.sizes.words.mean() < _FICTION_WORDS)
    return Structure(
        prominence,
        np.ones(len(corpus)) if is_fiction else focus(corpus),
        found.is_prose,
        layout.in_summary,
        layout.passage,
        says,
        _headlines(says.headline * prominence, layout.passage),
        shares(corpus, layout, prominence, [part for part, _ in parts]),
        np.array([weight for _, weight in parts]),
        is_fiction,
    )


def _headlines(prominence: Doubles, passage: Ints) -> Doubles:
    """Each fades with those before it under the same heading."""
    standing = np.sqrt(prominence / (prominence.max() + 1e-9))
    before = np.cumsum(standing) - standing
    headlines: Doubles = standing / (1 + before - before[passage]) ** _LATER
    return headlines
