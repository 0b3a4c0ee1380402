"""How far each sentence bears on a query: as the answer to a question, or as part of a topic."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints
from comprehensum_shared.errors import NotFoundError
from comprehensum_shared.kernels.evidence import AMOUNT
from comprehensum_shared.kernels.finalists import FINALISTS
from comprehensum_shared.signals.questions import model
from comprehensum_shared.signals.questions.evidence import Evidence, gather
from comprehensum_shared.signals.questions.form import form_of
from comprehensum_shared.signals.questions.index import Index
from comprehensum_shared.signals.questions.second_opinions import NO_OPINIONS, SecondOpinions
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.lists import Lists
from comprehensum_shared.text.punctuation import COLONS

_HOPELESS, _DOUBTFUL, _UNMATCHED = 0.05, 0.2, 0.2
_NARROW, _BROAD = 0.12, 0.6  # chances of being a topic, past which the other reading is dropped
_LIKELY = 0.1  # of the best sentence's odds
_REACHES, _LEAST_RELEVANCES = (0.1, 0.3), (0.22, 0.08)
_BEST_MATCHES = 5
_FEW_SENTENCES = 20  # added to the input's, or any topic would be broad in a short text
_NEEDLESS, _UNSURE, _HELPING, _HOP = 0.1, 0.55, 0.1, 15
_OF_ONE_SENTENCE = 0.7  # the greatest breadth: a short topic, too, has a sentence that tells most
_HOPPING_SUBJECTS = 4  # a question with fewer names no one thing by way of another
_RETRIEVED, _RETRIEVED_A_PICK = 600, 20
_FINALISTS_A_PICK = 4
_SPREAD = 8  # in sentences
_MATCH_WEIGHT, _FEEDBACK, _FAINT = 0.3, 0.7, 0.1
_OUTRANKED = 0.3  # what is left of the worth of matching words, where a stronger model has been heard
_LIST_ODDS, _LONGEST_LIST, _LIST_STEP = 0.05, 12, 0.905


class Bearing(NamedTuple):
    relevance: Doubles
    """From 0 to 1. It is 0 for all but the most relevant."""
    odds: Doubles
    """Of being the answer, against the likeliest sentence."""
    matches: Floats
    """Sentences by the query's subjects, from 0 to 1."""
    parts: Floats
    """What covering each subject is worth."""
    sureness: Callable[[float, list[int]], float]
    """The confidence in some sentences, from their share of the odds and their numbers."""
    breadth: float = 0
    """From 0 for a narrow question to 1 for a broad topic."""
    terms: Flags | None = None
    """The input's terms that a topic names."""
    reach: float = 0
    """The share of the sentences that hold one of those."""
    absent: tuple[str, ...] = ()
    """The subjects that the input never mentions."""
    may_want_figures: bool = False
    of_outcomes: bool = False
    """Whether it asks what a meeting decided, or what is to be done."""

    @property
    def answers(self) -> Ints:
        """The likely answers to a question."""
        return (self.odds * (1 - self.breadth) > _LIKELY).nonzero()[0].astype(np.int32)

    def confidence(self, chosen: list[int]) -> float:
        """The chance that these sentences answer the query."""
        return self.sureness(float(self.odds[chosen].sum() / self.odds.sum()), chosen)


def bearing(
    index: Index, query: Corpus, new: Flags | None, picks: float, opinions: SecondOpinions
) -> Bearing | None:
    """Only `new` sentences are relevant, where some text is known. About `picks` sentences will be taken."""
    if not len((form := form_of(query)).subjects):  # "What happened?" asks for a plain summary
        return None
    corpus, weights = index.corpus, model.MODEL.load(index.space.models)
    row = model.BY_MEANING if corpus.language.code == "en" else model.BY_STEMS
    allowed = corpus.has_words if new is None else new
    evidence = gather(index, query, form, allowed)
    logits = np.where(allowed, model.first_look(weights, row, evidence), -np.inf)
    count = int(max(FINALISTS, _FINALISTS_A_PICK * picks))
    logits, welcome = model.judge(weights, row, evidence, logits, count)
    sureness = partial(model.confidence, weights, row, evidence, welcome)
    is_advised = opinions != NO_OPINIONS
    if not is_advised and _is_hopeless(sureness(1, [int(welcome.argmax())]), evidence.best):
        raise NotFoundError(
            f"nothing {'in the input' if new is None else 'new'} bears on the query {form.text!r}"
        )
    if is_advised:
        logits = opinions.revise(logits, form.text, index, evidence.second_hop)
    odds = _with_lists(np.exp(logits - logits.max()), corpus) * allowed
    breadth = min(max((model.breadth(weights, form) - _NARROW) / (_BROAD - _NARROW), 0), 1)
    breadth *= 1 if len(query) > 1 else _OF_ONE_SENTENCE
    relevance, asked, reach = np.sqrt(odds), None, 0.0
    if breadth:
        asked = _terms_asked(corpus, query, form.asking)
        holders = np.count_nonzero(corpus.terms.counts.dot(asked.astype(float)))
        reach = holders / (len(corpus) + _FEW_SENTENCES)
        meant = relevance if is_advised else _MATCH_WEIGHT * _relative(evidence.matched.astype(float))
        topical = _topic(corpus, index.space, asked, meant)
        relevance = _relative(topical**breadth * relevance ** (1 - breadth) * allowed)
        relevance[relevance < _least_relevance(relevance, reach)] = 0
    else:
        relevance *= _worth_reading(odds, welcome, evidence)
    return Bearing(
        relevance=_retrieved(relevance, picks),
        odds=odds,
        matches=evidence.matches.close,
        parts=evidence.matches.weights * (_OUTRANKED if is_advised else 1),
        sureness=sureness,
        breadth=breadth,
        terms=asked,
        reach=reach,
        absent=tuple(query.vocabulary.forms[at] for at in form.subjects[evidence.best < 1].tolist()),
        may_want_figures=bool(breadth) or bool(form.kinds & AMOUNT),
    )


def _terms_asked(corpus: Corpus, query: Corpus, asking: frozenset[str]) -> Flags:
    """The input's terms that the query has too, less stop terms and those with a word that only asks."""
    terms, asks = corpus.terms, np.append(query.vocabulary.stems_among(asking), False)
    asks = asks[corpus.vocabulary.stems_in(query.vocabulary)]
    asked: Flags = (corpus.term_ids_in(query) >= 0) & ~terms.is_stop & ~asks[terms.left] & ~asks[terms.right]
    return asked


def _is_hopeless(confidence: float, matches: Floats) -> bool:
    """By the confidence in a summary that held everything, and the best match of each subject."""
    each = matches.tolist()
    return max(each) < _UNMATCHED or confidence < (_DOUBTFUL if min(each) < _UNMATCHED else _HOPELESS)


def _least_relevance(relevance: Doubles, reach: float) -> float:
    """A topic that few sentences name soon runs out, and the sooner where several match it well."""
    best = np.partition(relevance, -min(_BEST_MATCHES, len(relevance)))[-_BEST_MATCHES:]
    return float(np.interp(reach, _REACHES, _LEAST_RELEVANCES) * best.mean())


def _worth_reading(odds: Doubles, welcome: Doubles, evidence: Evidence) -> Flags:
    """The likeliest, and any whose chance of answering or helping outweighs that of being needless.

    The surer the best sentence, the less need of long shots.
    """
    hop = _HOP * evidence.second_hop if len(evidence.best) >= _HOPPING_SUBJECTS else 0
    use = odds * (1 + hop) / odds.sum() + _HELPING * welcome
    bar = _NEEDLESS * max(welcome.item(welcome.argmax()), _UNSURE)
    enough: Flags = (use >= bar * (1 - welcome)) | (odds >= 1)
    return enough


def _with_lists(odds: Doubles, corpus: Corpus) -> Doubles:
    """The items after "It needs:" answer whatever that does."""
    for lead_in in ((odds > _LIST_ODDS) & corpus.ends_with(COLONS)).nonzero()[0].tolist():
        if items := Lists(corpus).after(lead_in):
            listed = odds[items.first : min(items.stop, items.first + _LONGEST_LIST)]
            np.maximum(listed, odds[lead_in] * _LIST_STEP ** np.arange(1, len(listed) + 1), out=listed)
    return odds


def _topic(corpus: Corpus, space: Space, asked: Flags, meant: Doubles) -> Doubles:
    """A topic takes in the passages around its matches, and the sentences that are like the best."""
    counts = corpus.terms.counts
    held = counts._replace(values=np.minimum(counts.values, 1))
    own = _relative(held.dot(asked * corpus.idf.astype(np.float64) ** 2)) + meant
    around, document = own.copy(), corpus.spans.document
    for distance in range(1, min(4 * _SPREAD, int(corpus.position.max()) + 1)):
        near = np.exp(-distance / _SPREAD) * (document[distance:] == document[:-distance])
        around[distance:] += near * own[:-distance]
        around[:-distance] += near * own[distance:]
    score = _relative(own) + _relative(around)
    score = _relative(score) + _FEEDBACK * _relative(space.reach(score**3)) * (score > 0)
    return _relative(score * np.where(own > _FAINT, 1, 0.5))


def _retrieved(relevance: Doubles, picks: float) -> Doubles:
    """Set to 0 all but the most relevant sentences, or weak matches would pad a summary, or drown it."""
    count = int(max(_RETRIEVED, _RETRIEVED_A_PICK * picks))
    if len(relevance) > count:
        relevance[relevance < np.partition(relevance, -count)[-count]] = 0
    return relevance


def _relative(scores: Doubles) -> Doubles:
    """With the best as 1."""
    return scores / max(float(scores.max()), 1e-30)
