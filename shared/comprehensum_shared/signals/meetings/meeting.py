"""What is known of an input as a meeting. Nothing is worked out until it is asked for."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints
from comprehensum_shared.kernels.sparse import similarity
from comprehensum_shared.signals.meetings.acts import Acts, acts_of
from comprehensum_shared.signals.meetings.deliberation import deliberates
from comprehensum_shared.signals.meetings.exchanges import Exchanges, exchanges
from comprehensum_shared.signals.meetings.model import Chances, chances
from comprehensum_shared.signals.meetings.notes import noted
from comprehensum_shared.signals.meetings.talk import Talk
from comprehensum_shared.signals.meetings.voices import Voices, voices
from comprehensum_shared.signals.meetings.wording import KIND, among
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

_REACH, _FADING = 4, 0.85  # of a look for what a reason explains
_ANY_PROPOSAL, _TAKEN_UP = 0.05, 0.45  # least chances
_NOTED = 0.95  # the chance of what the notes say it is
_UNWORDED = 0.2  # what is left of a chance without the words for it
_UNLIKE, _ALIKE = 0.15, 0.6  # cosines
_NAMES_DIFFER = 0.3
_SAID_ONCE, _ENOUGH_TOLD = 0.45, 1.6  # in names
_FAULT = 0.7  # what is left of clarity after each
_TRAILING_OFF = "so but assent think or it"


class Meeting:
    def __init__(self, corpus: Corpus, space: Space) -> None:
        self.corpus, self._space = corpus, space

    @cached_property
    def voices(self) -> Voices | None:
        return voices(self.corpus) if self.corpus.language.code == "en" else None

    @cached_property
    def talk(self) -> Talk:
        return Talk(self.corpus, self._space, self.voices)

    @cached_property
    def acts(self) -> Acts:
        return acts_of(self.talk)

    @cached_property
    def chances(self) -> Chances:
        """A proposal that gets a verdict is a decision, however it was put. A verdict alone says little."""
        found, (_, is_answer, is_settled, _) = self._by_wording, self.exchanges
        decision = np.where(is_settled, 1 - (1 - found.decision) * (1 - _TAKEN_UP), found.decision)
        decision *= np.where(is_answer, _UNWORDED, 1)
        action = found.action * np.where(self.acts["has_no_word_of_tasking"], _UNWORDED, 1)
        decisions, actions = (_NOTED * each for each in self._noted)
        return found._replace(decision=np.maximum(decision, decisions), action=np.maximum(action, actions))

    @cached_property
    def _noted(self) -> tuple[Flags, Flags]:
        return noted(self.corpus)

    @cached_property
    def is_noted(self) -> Flags:
        """A note is whole under its heading, be it only "Approved", and each is of another thing."""
        return self._noted[0] | self._noted[1]

    @cached_property
    def _by_wording(self) -> Chances:
        return chances(self.talk, self.acts)

    @cached_property
    def deliberates(self) -> bool:
        found = self.voices
        return found is not None and found.spoken.mean() > 0.5 and deliberates(self.talk, self.acts, found)

    @cached_property
    def clarity(self) -> Doubles:
        """From 0 to 1: whether it tells a reader anything, as "we'll keep moving" and "next item" do not."""
        talk, recurs = self.talk, self.talk.holders > 1
        is_named = among("name figure person deadline").take(talk.kinds)
        told = talk.total(np.maximum(is_named, np.minimum(talk.telling, 1) * np.where(recurs, 1, _SAID_ONCE)))
        steers = self.acts["moves_on"] | self.acts["talk_verb"] | talk.has("clock")
        steers &= ~self.acts["settling_verb"] & ~talk.says("by next", "deadline")
        faults = 2.0 * steers + talk.opens_in_lower_case + 0.5 * np.minimum(talk.counts[KIND["…"]], 2)
        clear: Doubles = (1 - np.exp(-told / _ENOUGH_TOLD)) * _FAULT**faults
        clear[self.is_noted] = 1
        return clear

    @cached_property
    def exchanges(self) -> Exchanges:
        found = self._by_wording
        return exchanges(self.talk, self.acts, found.decision + found.action + _ANY_PROPOSAL)

    @cached_property
    def misleads_alone(self) -> Flags:
        return (self.exchanges.is_answer | self.exchanges.is_opposed) & ~self.is_noted

    @cached_property
    def explained(self) -> Ints:
        """The decision that each sentence would be the reason for, or -1."""
        steps = [step for gap in range(1, _REACH + 1) for step in (gap, -gap)]
        return self._best_near(self.chances.decision, steps)

    @cached_property
    def needs(self) -> Ints:
        """The one sentence without which each would mislead or puzzle, or -1."""
        talk, corpus = self.talk, self.corpus
        goes_on = np.append(talk.speaker[1:] == talk.speaker[:-1], False)
        breaks_off = corpus.ends_with("…") & goes_on & ~talk.says(_TRAILING_OFF, "…")
        points_back = talk.says("opening", "it they") & ~talk.says("it", "think do would")  # not "it seems"
        points_back &= np.roll(goes_on & (talk.subjects > 0), 1)
        ring, own, is_noted = self.exchanges.ring, corpus.numbers, self.is_noted
        # The first of a list of notes is the outcome, and the rest add to it.
        first_note = np.maximum.accumulate(own * (is_noted & ~np.roll(is_noted, 1)))
        return np.select(
            [is_noted, ring >= 0, breaks_off, points_back],
            [np.where(first_note < own, first_note, -1), ring, own + 1, own - 1],
            -1,
        )

    def sameness(self, sentences: Ints) -> Floats:
        """From 0 to 1, for each two: that they are about one thing. "Drop Leeds" and "drop York" are not."""
        talk, corpus = self.talk, self.corpus
        stem_of, stems = corpus.vocabulary.stem_of, talk.stems.take(sentences)
        telling, is_name = np.zeros((2, stems.width + 1), np.float32)
        telling[stem_of[talk.forms]] = np.sqrt(talk.telling)
        is_name[stem_of[talk.forms[among("name figure").take(talk.kinds)]]] = 1
        vectors, names = stems.scaled(telling[:-1], unit=True), stems.scaled(is_name[:-1])
        same = ((similarity(vectors, vectors) - _UNLIKE) / (_ALIKE - _UNLIKE)).clip(0, 1)
        has_more = similarity(names, names) < names.sizes
        same[has_more & has_more.T] *= _NAMES_DIFFER
        same[np.ix_(*[self.is_noted[sentences]] * 2)] = 0
        np.fill_diagonal(same, 1)
        return same

    def _best_near(self, scores: Doubles, steps: Iterable[int]) -> Ints:
        """For each sentence, the best that is one of these steps away in its document. Nearer is better."""
        own, documents = self.corpus.numbers, self.corpus.spans.document
        best, found = np.zeros(len(own)), np.full(len(own), -1, np.int32)
        for step in steps:
            other = (own + step).clip(0, len(own) - 1)
            score = scores[other] * _FADING ** abs(step) * ((documents[other] == documents) & (other != own))
            found[score > best], best = other[score > best], np.maximum(best, score)
        return found
