"""What a note-taker has written into a transcript, under a heading that says what it is."""

import numpy as np

from comprehensum_shared.arrays import Flags
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.section_roles import is_of_actions, is_of_decisions


def noted(corpus: Corpus) -> tuple[Flags, Flags]:
    """The sentences that nobody spoke and that are listed as decisions, and as actions."""
    found = np.zeros((2, len(corpus)), np.bool_)
    for number, document in enumerate(corpus.documents):
        if document.turns and document.headings:
            for sentence in range(*corpus.document_bounds[number : number + 2]):
                start = corpus.spans.start.item(sentence)
                if document.turn_at(start)[1:] == (None, None) and (heading := document.heading_at(start)):
                    found[:, sentence] = is_of_decisions(heading), is_of_actions(heading)
    return found[0], found[1]
