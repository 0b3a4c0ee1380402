"""Whether people settle things in a transcript, as they do not in a lecture or an earnings call."""

import numpy as np

from comprehensum_shared.signals.meetings.acts import Acts
from comprehensum_shared.signals.meetings.talk import Talk
from comprehensum_shared.signals.meetings.voices import Voices

_LEAST_CUES, _LEAST_TURNS, _LEAST_OPINIONS = 4.5, 6, 4  # in a thousand words
_FEW_WORDS = 300  # added to the input's, or one cue would do in a short one
_MOST_HELD = 0.92  # of the words, by one speaker
_OF_A_SHOW = frozenset({"operator", "interviewer", "guest", "lecturer"})
_OF_RESULTS = frozenset({"%", "percent", "million", "billion", "quarter"})


def deliberates(talk: Talk, acts: Acts, voices: Voices) -> bool:
    words = int(talk.corpus.sizes.words.sum())
    if voices.names & _OF_A_SHOW:
        return False
    if _votes(talk):
        return True
    if 1000 * _cues(talk, acts) < _LEAST_CUES * (words + _FEW_WORDS):
        return False
    if not voices.names:  # Captions name nobody, but people who confer say what they think.
        return bool(1000 * talk.says("i", "think").sum() >= _LEAST_OPINIONS * words)
    held, turns = np.bincount(talk.speaker, talk.words), np.count_nonzero(np.diff(talk.speaker))
    return bool(1000 * turns >= _LEAST_TURNS * words and held.max() <= _MOST_HELD * held.sum())


def _votes(talk: Talk) -> bool:
    """A council reads out and hears much, and settles it all in a few words."""
    motions = talk.has("motion")
    return bool(
        motions.sum() > 2 and (motions & talk.has("decided")).any() and (motions & talk.has("i")).any()
    )


def _cues(talk: Talk, acts: Acts) -> float:
    """Sentences that propose, settle or promise, less the marks of a report on results."""
    has, says, corpus = talk.has, talk.says, talk.corpus
    jointly = says("let", "be we") | says("we", "should") | says("will should can would do", "we")
    strong = jointly.sum() + has("decide decided object").sum() + has("propose motion").sum()
    results = corpus.vocabulary.forms_among(_OF_RESULTS).take(corpus.tokens.ids).sum()
    return float(strong + says("i", "will").sum() / 2 + (acts["assents"].sum() - results) / 4)
