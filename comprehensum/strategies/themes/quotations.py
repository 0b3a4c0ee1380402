"""Quote each theme: sentences that are typical of it, stand alone, and are neither curt nor long."""

from dataclasses import replace

import numpy as np

from comprehensum.strategies.themes.names import Name, holds
from comprehensum.strategies.themes.remarks import Remarks
from comprehensum.strategies.themes.vectors import Vectors, background, centred
from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.kernels.matching import unit
from comprehensum_shared.kernels.sparse import Runs, spread
from comprehensum_shared.optimize.candidates import Candidates, first_that_fits
from comprehensum_shared.optimize.objectives import Objective
from comprehensum_shared.optimize.task import Picks, Task, Topics
from comprehensum_shared.signals.quality import FRAGMENT, SOUND
from comprehensum_shared.signals.space import members
from comprehensum_shared.text.corpus import Corpus

_LISTED, _READ = 80, 500  # sentences of each theme: to choose from, and to learn its words from
_FAMILIAR = 0.02  # uses of a word for each sentence, at which it is half familiar
_CURT, _LONG = 9, 20  # words
_FLAW = 0.5  # what is left of a fragment's merit
_UNNAMED, _OTHER_SIDE = 0.2, 0.05  # and of one that lacks the theme's name, or is not on the side wanted
_CLEAR, _DISSENT = 0.2, 0.25  # a tone; of the sentences that take a side
_SECOND, _LEAST_FOR_TWO = 0.015, 4  # of the first quotation's merit; sentences in the theme


def quote(
    task: Task, remarks: Remarks, vectors: Vectors, topics: Topics, names: list[Name], fits: Floats
) -> Picks:
    """Every theme gets one before any gets a second, and a tight budget goes to the largest."""
    count, corpus = len(topics.terms), task.corpus
    themes, form = members(topics.labels, count)[:count], _form(task, remarks, count)
    promise = form * np.maximum(remarks.by_sentence(fits, 0), 0.01)
    drawn = [remarks.said.take(own[spread(len(own), _LISTED)]) for own in themes]
    samples = list(map(vectors.of, drawn))
    shared = background(np.vstack(samples))

    def best_two(theme: int, eligible: Ints) -> list[int]:
        # Copies have the same promise, and only one of them is listed.
        listed = eligible[np.unique(-promise[eligible], return_index=True)[1][:_LISTED]]
        points = centred(vectors.of(said := remarks.said.take(listed)), shared)
        typical = np.maximum(points @ unit(centred(samples[theme], shared).sum(axis=0)), 0.01)
        held = holds(vectors.stem_of, said, [phrase.stems for phrase in names[theme]])
        texts = list(map(corpus.text, listed.tolist()))
        merits = form[listed] * typical * (_UNNAMED + held.any(axis=1) + _FLAW * held[:, 0])
        merits *= _familiar(corpus, said, remarks.said.take(themes[theme][spread(len(themes[theme]), _READ)]))
        merits *= [_FLAW if text[0].islower() or text.isupper() else 1 for text in texts]
        for_first, for_second = _sides(vectors.tone.of(drawn[theme]), vectors.tone.of(said))
        first = (merits * for_first).argmax()
        rows = corpus.spans.document[listed]
        further = merits * (rows != rows[first]) * np.clip(1 - points @ points[first], 0, 0.7) ** 1.5
        has_two = further.max() > _SECOND * merits[first] and len(themes[theme]) >= _LEAST_FOR_TWO
        chosen: list[int] = listed[[first, (further * for_second).argmax()][: 1 + has_two]].tolist()
        return chosen

    def pick(candidates: Candidates) -> Picks:
        eligible = [own[candidates.eligible[own]] for own in themes]
        wanted = [best_two(theme, own) for theme, own in enumerate(eligible) if len(own)]
        if not (in_turn := [each[turn] for turn in range(2) for each in wanted if turn < len(each)]):
            return Picks([])
        listed = replace(candidates, listed=np.array(sorted(in_turn), np.int32))
        ranks = Objective(modular=len(in_turn) - np.argsort(in_turn).astype(np.float64))
        problem = listed.problem(ranks, exponent=0)
        # Any quotation may open a paragraph, though the first pays for no break.
        problem.costs = problem.costs + task.budget.surface.paragraph_cost
        problem.capacity += task.budget.surface.paragraph_cost
        kept = set(listed.pool[problem.greedy().items].tolist())
        return Picks([found for each in wanted if (found := [s for s in each if s in kept])])

    return first_that_fits(replace(task, quality_bar=FRAGMENT), pick)


def _familiar(corpus: Corpus, quotations: Runs, theme: Runs) -> Doubles:
    """From 0 to 1: how far each says what the theme's other sentences say, and nothing of its own."""
    stem_of = corpus.vocabulary.content_stem + 1
    others = np.maximum(np.bincount(stem_of[theme.ids], minlength=stem_of.max() + 1) - 1, 0)[stem_of]
    known = others / (others + _FAMILIAR * len(theme.bounds)) * (is_content := stem_of > 0)
    return (quotations.sums(known) / (quotations.sums(is_content) + 1) + 0.01) ** 1.5


def _sides(theme: Doubles, tones: Doubles) -> tuple[Doubles, Doubles]:
    """The first quotation takes the side of most of the `theme`, and the second the other if many do."""
    praise, blame = np.count_nonzero(theme > 0), np.count_nonzero(theme < 0)
    if 2 * (praise + blame) < len(theme):  # questions and reports
        return np.ones(len(tones)), np.ones(len(tones))
    first = 1 if praise > blame else -1
    second = -first if min(praise, blame) >= _DISSENT * (praise + blame) else first
    edges, factors = [-_CLEAR, 0, _CLEAR], [_OTHER_SIDE, _FLAW, 1]
    return np.interp(first * tones, edges, factors), np.interp(second * tones, edges, factors)


def _form(task: Task, remarks: Remarks, themes: int) -> Doubles:
    """From 0 to 1: how well a sentence would read as a quotation."""
    signals, words = task.signals, np.maximum(task.corpus.sizes.words, 1)
    longest = min(max(words.mean() * task.budget.expected_sentences / themes, _CURT), _LONG)
    form: Doubles = np.minimum(words / _CURT, 1) ** 3 * np.minimum(longest / words, 1) ** 2
    form *= np.where(signals.quality == SOUND, 1, _FLAW)
    form *= np.minimum(np.diff(remarks.said.bounds) / words, 1) ** 3  # greetings and addresses
    if signals.independence is not None:
        # "The app" points back in an article. In feedback, all know which app.
        form *= np.sqrt(signals.independence) * (1 - _FLAW * signals.discourse.pointing)
        form *= np.where(np.diff(signals.discourse.links.bounds) > 0, _FLAW, 1)
    return form
