"""How far each sentence bears on a query: as the answer to a question, or as part of a topic."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints
from comprehensum_shared.errors import NotFoundError
from comprehensum_shared.signals.questions import model
from comprehensum_shared.signals.questions.evidence import Evidence, gather
from comprehensum_shared.signals.questions.finalists import FINALISTS
from comprehensum_shared.signals.questions.form import form_of
from comprehensum_shared.signals.questions.index import Index
from comprehensum_shared.signals.questions.second_opinions import NO_OPINIONS, SecondOpinions
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

_HOPELESS, _DOUBTFUL, _UNMATCHED = 0.05, 0.2, 0.2
_NARROW, _BROAD = 0.12, 0.6  # chances of being a topic, past which the other reading is dropped
_LIKELY = 0.1  # of the best sentence's odds
_REACHES, _LEAST_RELEVANCES = (0.1, 0.3), (0.22, 0.08)
_BEST_MATCHES = 5
_FEW_SENTENCES = 20  # added to the input's, or any topic would be broad in a short text
_LEAST_WORTH, _BY_WELCOME, _HOP = 0.2, 0.7, 6
_HOPPING_SUBJECTS = 4  # a question with fewer names no one thing by way of another
_RETRIEVED, _RETRIEVED_A_PICK = 600, 20
_FINALISTS_A_PICK = 4
_SPREAD = 8  # in sentences
_BY_MEANING, _FEEDBACK, _FAINT = 0.3, 0.7, 0.1
_OUTRANKED = 0.3  # what is left of the worth of matching words, where a stronger model has been heard
_COLONS = frozenset(":：")
_LIST_ODDS, _LONGEST_LIST, _LIST_STEP = 3, 12, 0.1


class Bearing(NamedTuple):
    relevance: Doubles
    """From 0 to 1. It is 0 for all but the most relevant."""
    odds: Doubles
    """Of being the answer, against the likeliest sentence."""
    breadth: float
    """From 0 for a narrow question to 1 for a broad topic."""
    matches: Floats
    """Sentences by the query's subjects, from 0 to 1."""
    parts: Floats
    """What covering each subject is worth."""
    terms: Flags | None
    """The input's terms that a topic names."""
    reach: float
    """The share of the sentences that hold one of those."""
    absent: tuple[str, ...]
    """The subjects that the input never mentions."""
    sureness: Callable[[float, list[int]], float]
    may_want_figures: bool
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
    if opinions == NO_OPINIONS and _is_hopeless(sureness(1, [int(welcome.argmax())]), evidence.best):
        raise NotFoundError(
            f"nothing {'in the input' if new is None else 'new'} bears on the query {form.text!r}"
        )
    logits = _with_lists(opinions.revise(logits, form.text, index, evidence.second_hop), index)
    odds = np.exp(logits - logits.max()) * allowed
    breadth = min(max((model.breadth(weights, form) - _NARROW) / (_BROAD - _NARROW), 0), 1)
    relevance, asked, reach = np.sqrt(odds), None, 0.0
    if breadth:
        terms, asking = corpus.terms, np.append(query.vocabulary.stems_among(form.asking), False)
        asking = asking[corpus.vocabulary.stems_in(query.vocabulary)]
        asked = (corpus.term_ids_in(query) >= 0) & ~terms.is_stop & ~asking[terms.left] & ~asking[terms.right]
        reach = np.count_nonzero(terms.counts.dot(asked.astype(float))) / (len(corpus) + _FEW_SENTENCES)
        meant = relevance if opinions != NO_OPINIONS else _BY_MEANING * _unit(evidence.matched.astype(float))
        relevance = _unit(
            _topic(corpus, index.space, asked, meant) ** breadth * relevance ** (1 - breadth) * allowed
        )
    absent = tuple(query.vocabulary.forms[at] for at in form.subjects[evidence.best < 1].tolist())
    if breadth:
        relevance[relevance < _least_relevance(relevance, reach)] = 0
    else:
        relevance[~_worth_reading(odds, welcome, evidence)] = 0
    parts = evidence.weights * (1 if opinions == NO_OPINIONS else _OUTRANKED)
    relevance, counts = _retrieved(relevance, picks), bool(breadth) or "amount" in form.kinds
    return Bearing(relevance, odds, breadth, evidence.matches, parts, asked, reach, absent, sureness, counts)


def _is_hopeless(confidence: float, matches: Floats) -> bool:
    """By the confidence in a summary that held everything, and the best match of each subject."""
    unmatched = matches < _UNMATCHED
    return bool(unmatched.all()) or confidence < (_DOUBTFUL if unmatched.any() else _HOPELESS)


def _least_relevance(relevance: Doubles, reach: float) -> float:
    """A topic that few sentences name soon runs out, and the sooner where several match it well."""
    best = np.partition(relevance, -min(_BEST_MATCHES, len(relevance)))[-_BEST_MATCHES:]
    return float(np.interp(reach, _REACHES, _LEAST_RELEVANCES) * best.mean())


def _worth_reading(odds: Doubles, welcome: Doubles, evidence: Evidence) -> Flags:
    """The surer the best sentence, the less need of long shots. A list or an encoder can lift the odds."""
    worth = np.maximum(_unit(welcome), odds) ** _BY_WELCOME * odds ** (1 - _BY_WELCOME)
    hop = _HOP * (len(evidence.weights) >= _HOPPING_SUBJECTS)
    enough: Flags = worth * (1 + hop * evidence.second_hop) >= _LEAST_WORTH * welcome.max() ** 0.5
    return enough


def _with_lists(logits: Doubles, index: Index) -> Doubles:
    """The one-sentence paragraphs after "It needs:" answer whatever that does."""
    corpus = index.corpus
    if not np.count_nonzero(lead_ins := corpus.ends_with(_COLONS)):
        return logits
    paragraph = np.append(corpus.spans.paragraph, -1)
    for lead_in in np.flatnonzero(lead_ins & (logits > logits.max() - _LIST_ODDS)).tolist():
        for step, item in enumerate(range(lead_in + 1, min(lead_in + _LONGEST_LIST + 1, len(corpus))), 1):
            if index.opens[item] or lead_ins[item] or paragraph[item - 1] == paragraph[item]:
                break
            if step > 1 and paragraph[item] == paragraph[item + 1]:
                break
            logits[item] = max(logits[item], logits[lead_in] - _LIST_STEP * step)
    return logits


def _topic(corpus: Corpus, space: Space, asked: Flags, meant: Doubles) -> Doubles:
    """A topic takes in the passages around its matches, and the sentences that are like the best."""
    counts = corpus.terms.counts
    held = counts._replace(values=np.minimum(counts.values, 1))
    own = _unit(held.dot(asked * corpus.idf.astype(np.float64) ** 2)) + meant
    around, document = own.copy(), corpus.spans.document
    for distance in range(1, min(4 * _SPREAD, int(corpus.position.max()) + 1)):
        near = np.exp(-distance / _SPREAD) * (document[distance:] == document[:-distance])
        around[distance:] += near * own[:-distance]
        around[:-distance] += near * own[distance:]
    score = _unit(own) + _unit(around)
    score = _unit(score) + _FEEDBACK * _unit(space.reach(score**3)) * (score > 0)
    return _unit(score * np.where(own > _FAINT, 1, 0.5))


def _retrieved(relevance: Doubles, picks: float) -> Doubles:
    """Set to 0 all but the most relevant sentences, or weak matches would pad a summary, or drown it."""
    count = int(max(_RETRIEVED, _RETRIEVED_A_PICK * picks))
    if len(relevance) > count:
        relevance[relevance < np.partition(relevance, -count)[-count]] = 0
    return relevance


def _unit(scores: Doubles) -> Doubles:
    return scores / max(float(scores.max()), 1e-30)
