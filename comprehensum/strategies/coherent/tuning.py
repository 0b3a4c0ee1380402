"""The constants of `coherent`, chosen by cross-validation: `python bench/quality.py DATA tuning`."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np

from comprehensum.strategies.coherent.features import Concepts
from comprehensum.strategies.coherent.model import chances
from comprehensum_shared.arrays import Floats
from comprehensum_shared.models import Arrays
from comprehensum_shared.optimize.task import Task


class Minutes(NamedTuple):
    """For a meeting. Worths are shares of what its best sentences are worth."""

    action: float = 0.5
    reason: float = 1.2
    news: float = 0.3
    purpose: float = 1.0
    concepts: float = 0.2  # λ, the worth of the sentence that holds most
    least: float = 0.25  # ε, the worth below which room stays empty
    cost_exponent: float = 0.6


class Tuning(NamedTuple):
    """A pair holds the value for a word, then for a bigram."""

    chances: Callable[[Concepts, Arrays], Floats] = chances
    known: tuple[float, float] = (0.4, 0.0)  # of a known term's worth: news of a subject still names it
    main_concepts: int = 40
    clear_subject: float = 0.35  # below this mean worth of the main concepts, stop words fade
    weight: tuple[float, float] = (0.6, 1.0)
    repeat: tuple[float, float] = (0.75, 0.5)  # a subject's words recur, but a repeated phrase is redundancy
    lengths: tuple[float, float] = (110, 250)  # words, over which a summary comes to count as long
    long_word_weight: float = 0.2  # a long summary has the main words anyway,
    long_repeat: float = 0.95  # and its phrases recur
    most_sources: int = 50  # for those two: a larger pile has small subjects that only words tell apart
    caution: float = 1.0  # scales the price of every flaw
    own_paper: float = 0.85  # the clarity of "we propose" among several papers
    novelty_power: float = 1.5
    query_breadths: tuple[float, ...] = (0.1, 0.35)  # shares of sentences that a query touches
    query_powers: tuple[float, ...] = (1.5, 0.0)  # the power of relevance at each
    parts: float = 3.0  # λ, the weight of covering each subject of a question
    answer_exponent: float = 0.4  # in place of `cost_exponent`, for a narrow question
    padding: float = 0.3  # ε, against the likeliest answer
    off_the_topic: float = 0.3  # the relevance up to which a sentence pays that under a topic
    minutes: Minutes = Minutes()
    max_context: int | None = None
    least_reach: float = 0.25  # of a topic whose summary is composed as one text
    query_caution: float = 0.6  # what is an aside to the story may be what was asked for
    finalists: int = 28  # and one more for each sentence that fits
    finalist_openers: int = 5
    scouting: float = 0.5  # the power of being flawless, in choosing finalists
    opens_power: float = 3.0
    opener_exponent: float = 0.3  # in place of `cost_exponent`
    earliness: float = 6.0  # the highest power of the share of a short input that an opener leaves open
    least_opening: float = 0.6  # against the best chance of opening well
    openers: int = 3  # each gets a draft
    most_to_redraft: int = 40  # sentences: in a longer summary the opener changes little else
    opening: float = 1.0  # what a good one is worth, in sentences
    least_to_revise: int = 5  # picks
    latest: float = 0.6  # the worth of a newest figure that every source tracks, against the best sentence
    sections: float = 0.5  # σ
    headlines: float = 1.0  # η
    story_caution: float = 0.3  # in fiction all that happens leans on what went before
    flaws: float = 0.3  # μ
    long_flaws: float = 0.6  # in its place for long documents, which have many sentences to spare
    worst_flaw: float = 1.4  # a quarter as likely as is usual to have none
    worst_repeat: float = 0.65
    repeats: float = 0.6  # ν
    # The chance of a loose reference at which a sentence brings its context: in most input, and in one short
    # text, whose sentences lean on each other most.
    needs_context: tuple[float, float] = (0.3, 0.18)
    sure_pronoun: float = 0.8  # and the chance of pointing outside at which an "it" or a "this" does
    cost_exponent: float = 0.8
    openings: int = 4  # greedy runs again after each of this many first picks
    last_openings: int = 40  # and for the best draft. That is nearly always its optimum
    drops: int = 24  # of local search, for an answer

    @classmethod
    def of(cls, task: Task, **settings: Any) -> Self:
        """Suited to the length of the summary, and to long documents."""
        tuning, structure = cls(**settings), task.signals.structure
        if structure is not None and structure.is_fiction:
            tuning = tuning._replace(caution=tuning.caution * tuning.story_caution, needs_context=(1, 1))
        elif structure is not None:
            tuning = tuning._replace(flaws=tuning.long_flaws)
        if len(task.corpus.documents) > tuning.most_sources:
            return tuning
        weight, repeat = (
            float(np.interp(task.budget.expected_words, tuning.lengths, ends))
            for ends in ((tuning.weight[0], tuning.long_word_weight), (tuning.repeat[1], tuning.long_repeat))
        )
        return tuning._replace(weight=(weight, tuning.weight[1]), repeat=(tuning.repeat[0], repeat))
