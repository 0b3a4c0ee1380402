"""What an input shows of a query: which sentences may answer it, and whether any does."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags, Floats
from comprehensum_shared.kernels.evidence import Hops, Matches, hops, matches, of_input, of_sentences
from comprehensum_shared.kernels.matching import Aims, Likeness, aims_of, cosines, likeness, toward
from comprehensum_shared.signals.questions.form import Form
from comprehensum_shared.signals.questions.index import Index, words_of
from comprehensum_shared.signals.questions.slips import forgive_slips
from comprehensum_shared.text.corpus import Corpus


class Evidence(NamedTuple):
    input: Index
    form: Form
    aims: Aims
    likeness: Likeness
    usual: Floats
    """The direction of the whole input."""
    matches: Matches
    hops: Hops
    features: Floats
    """A row of `OF_SENTENCE` for each sentence."""
    of_input: Floats
    """Those of `OF_INPUT`."""
    best: Floats
    """Each subject's best match in any allowed sentence. It is 1 for its own stem."""

    @property
    def matched(self) -> Floats:
        """From 0 to 1: how much of the query each sentence holds."""
        return self.features[:, 0]

    @property
    def second_hop(self) -> Floats:
        """From 0 to 1: how surely one of the best sentences leads to each."""
        return np.maximum(self.hops.labelled, self.hops.shared)


def gather(index: Index, query: Corpus, form: Form, allowed: Flags) -> Evidence:
    """The answer must be among the `allowed`. Outside English, only stems match."""
    text, forms, labels = index.sentences, index.forms, index.labels
    aims = aims_of(words_of(query, index.space), form.subjects, form.is_name)
    own, theirs = likeness(index.words, aims), likeness(index.label_words, aims)
    if query.language.code == "en":
        forgive_slips(own, index, [query.vocabulary.lowered[at] for at in form.subjects.tolist()])
    found = matches(text, own, labels, theirs, aims.telling)
    meaning = cosines(index.words, own.weight, aims.whole, text.paragraph, index.opens)
    hop = hops(text, forms, own.unasked, labels, theirs, found, meaning.with_those_before)
    lacked = toward(index.words, own.weight, aims, hop.lacking)
    features = of_sentences(text, forms, own.unasked, form.kinds, found, hop, meaning, lacked)
    whole, best = of_input(
        text.paragraph, allowed, found, meaning, aims.telling, form.is_name.take(form.subjects)
    )
    return Evidence(index, form, aims, own, meaning.usual, found, hop, features, whole, best)
