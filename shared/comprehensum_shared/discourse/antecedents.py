"""Which earlier sentence a cue points to: a choice among the nearest few and the last to use its noun."""

import numpy as np

from comprehensum_shared.arrays import Floats
from comprehensum_shared.discourse.cue_columns import NEVER, CueColumns
from comprehensum_shared.discourse.cues import KIND_OF
from comprehensum_shared.discourse.linear import Templates, band
from comprehensum_shared.discourse.phrases import Trait
from comprehensum_shared.discourse.tagger import TAGS, Tag

# A cue's choices are the four nearest sentences, a farther one, and "some other", whose gap is 0.
TEMPLATES = Templates(
    """group+distance kind+distance+seen kind+distance+opens kind+shares_noun+distance
    kind+shares_noun+same_form word+distance group+family group+family+nearer_family group+agreeing
    group+subject kind+same_paragraph+distance kind+finished kind+length kind+opens_paragraph
    kind+shares_noun+prominence kind+echoes group+any_agreeing+nearer_agreeing takes_up+taken_up"""
)

_GAPS = np.array([1, 2, 3, 4, 5, 0], np.int32)[:, None]
_FINISHED = int(Trait.STOP | Trait.VERB)

_PRONOUNS = np.zeros(TAGS, np.int32)
_PRONOUNS[[Tag.THING, Tag.NAME]] = Trait.IT
_PRONOUNS[[Tag.THINGS, Tag.PEOPLE]] = Trait.THEY
_PRONOUNS[[Tag.PERSON, Tag.PERSON_NAME]] = Trait.HE | Trait.SHE


class Antecedents:
    """Each column is choices by cues, or just cues. "Some other" has the attributes of no sentence."""

    def __init__(self, cues: CueColumns) -> None:
        passage, phrases = cues.parse.passage, cues.parse.phrases
        self.gap = _GAPS.repeat(len(cues.at), axis=1)
        self.gap[-2] = np.where(cues.mention_gap < NEVER, np.maximum(cues.mention_gap, 5), 5)
        self.possible = self.gap <= cues.reach
        self.gap *= self.possible
        real, sentence = self.gap > 0, cues.sentence - self.gap
        end = passage.edges[1:].take(sentence) * real
        traits, paragraph = phrases.met.take(end), passage.paragraph.take(sentence)

        self.group, self.kind, self.word = cues.group, KIND_OF.take(cues.group), cues.word
        self.seen, self.opens, self.same_form = cues.seen, cues.opens, cues.same_form
        self.distance = np.minimum(self.gap, 5) + (self.gap > 10)
        self.shares_noun = (self.gap == cues.mention_gap) & real
        self.echoes, self.prominence = (self.gap == cues.echo_gap) & real, cues.prominence
        # In "Gauges fail. They clog. Such gauges…", the last mention is the pronoun, not the noun.
        pronouns = _PRONOUNS.take(cues.parse.tags.take(cues.head))
        self.takes_up = (traits & pronouns != 0) & (self.gap == cues.mention_gap - 1)
        self.taken_up = self.shares_noun & self.takes_up.any(axis=0)
        self.family = traits & cues.family != 0
        self.nearer_family = self.family.cumsum(axis=0) > self.family
        self.agreeing, self.subject = traits & cues.agrees, phrases.subjects.take(end) & cues.agrees
        self.any_agreeing = self.agreeing != 0
        self.nearer_agreeing = self.any_agreeing.cumsum(axis=0) > self.any_agreeing
        self.finished, self.length = traits & _FINISHED, band(end - passage.edges.take(sentence))
        self.same_paragraph = paragraph == passage.paragraph.take(cues.sentence)
        before = passage.paragraph.take(sentence - 1)
        self.opens_paragraph = real & ((paragraph != before) | (passage.reach.take(sentence) == 0))

    def chances(self, weights: Floats) -> Floats:
        """Choices by cues: the chance of each, given that the cue points back."""
        scores = TEMPLATES.score(self, self.gap.shape, weights)
        odds: Floats = np.exp(scores.clip(-30, 30)) * self.possible
        odds /= odds.sum(axis=0)
        return odds
