"""A proposal and what answers it: the verdicts on it, and corrections of its date or figure."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints
from comprehensum_shared.signals.meetings.acts import Acts, calls_the_vote
from comprehensum_shared.signals.meetings.talk import Talk
from comprehensum_shared.signals.meetings.wording import among
from comprehensum_shared.text.english import word_set

MOST_ANSWERS = 3  # that come with a proposal: its last
_PROMPT, _REACH, _TOPIC, _DEBATE = 4, 8, 40, 80  # sentences back from a no, a yes, a correction and a vote
_FADING, _UNWORDED = 0.85, 0.2
_CURT_WORDS, _BARE_WORDS, _SHARED_WORDS = 10, 7, 2
_JUST_SAID, _AS_GOOD_AS = 2, 1.5  # a proposal so many sentences back is as likely as one with so many words
# The kinds of words miss these, and take those for a no.
_DISSENT = word_set("nope nah disagree against forget withdraw")
_NO_DISSENT = word_set(
    "problem problems issue worries objection objections doubt reason mind know sure why only bad none fine"
)


class Exchanges(NamedTuple):
    """By sentence."""

    ring: Ints
    """A proposal points to its last answer, and each answer to what came before it. Otherwise -1."""
    is_answer: Flags
    """Whether it says nothing without a proposal, found or not."""
    is_settled: Flags
    """Whether it is a proposal that got a verdict, for or against. One voice's "no" is not yet that."""
    is_opposed: Flags
    """Whether it is a proposal that may not stand as it was put."""


def exchanges(talk: Talk, acts: Acts, likelihood: Doubles) -> Exchanges:
    """`likelihood` is each sentence's, of being what a "let's do that" takes up."""
    floor = _Floor(talk, acts, likelihood)
    for at in np.flatnonzero(floor.accepts | floor.refuses | floor.rules | floor.corrects).tolist():
        floor.hear(at)
    ring, (is_settled, is_opposed) = floor.proposals.copy(), np.zeros((2, talk.size), np.bool_)
    agrees = acts["takes_it_up"] & ~talk.says("will be", "not") & ~talk.has("refuse")
    for proposal, answers in floor.answers.items():
        told = [proposal, *answers[-1 if acts["rules_on_it"][answers[-1]] else -MOST_ANSWERS :]]
        ring[told], is_opposed[proposal] = np.roll(told, 1), not agrees[answers].all()
        is_settled[proposal] = floor.puts[proposal] and (len(answers) > 1 or floor.accepts[answers[0]])
    for proposal, instead in floor.replacements():
        ring[proposal], is_opposed[proposal] = instead, True
    stands = (talk.subjects > 1) | acts["we_intend"] & ~talk.has("it") & talk.has("adopt figure deadline")
    is_answer = floor.accepts | floor.corrects | floor.polls | (floor.proposals >= 0) & ~stands
    return Exchanges(ring, is_answer, is_settled, is_opposed)


class _Floor:
    """Follows the talk, in which an answer is to the last thing that was put."""

    def __init__(self, talk: Talk, acts: Acts, likelihood: Doubles) -> None:
        has = talk.has
        self.talk, self.acts, self.asks = talk, acts, has("?")
        is_curt = (talk.words <= _CURT_WORDS) & ~self.asks
        self.accepts = acts["takes_it_up"] | acts["rules_on_it"]
        self.refuses = _refuses(talk) & ~self.asks
        self.rules = is_curt & has("adopt refuse") & ~has("i you can if maybe") & ~acts["moves_on"]
        self.has_figure = has("figure deadline")
        self.corrects = is_curt & _corrects(talk)
        self.polls = calls_the_vote(talk) & ~acts["moves_a_motion"]
        self.puts = _puts(talk, acts) & ~self.accepts & ~self.corrects & ~self.polls
        self.motions = acts["moves_a_motion"] & ((talk.subjects > 0) | talk.says("motion move", "to"))
        self.scores = likelihood * (talk.subjects > 0) * np.where(self.puts, 1, _UNWORDED * ~self.asks)
        self.scores[self.polls] = 0
        self.proposals, self.answers = np.full(talk.size, -1, np.int32), dict[int, list[int]]()

    def hear(self, at: int) -> None:
        if self.corrects[at]:
            proposal, answers = self._corrected(at)
        else:
            proposal, answers = self._taken_up(at) if self.accepts[at] else self._ruled_on(at), [at]
        if proposal >= 0:
            known = self.answers.setdefault(proposal, [])
            known += [each for each in answers if each not in known]
            self.proposals[at], self.puts[at], self.scores[at] = proposal, False, 0

    def replacements(self) -> Iterator[tuple[int, int]]:
        """An unanswered proposal, and a "we will" soon after that gives the same thing another figure."""
        with_figures = self.puts & self.talk.has("figure")
        for at in np.flatnonzero(with_figures & self.acts["we_intend_to_settle"]).tolist():
            near, named = self._before(at, _REACH), self._named(at)
            for each in near[with_figures[near]].tolist():
                is_alike = len(named & self._named(each)) >= _SHARED_WORDS
                if is_alike and each not in self.answers and not self._named(each, "figure") <= named:
                    yield each, at

    def _taken_up(self, at: int) -> int:
        """The motion that is open, or else the likeliest sentence since the last proposer took the floor."""
        if self.acts["rules_on_it"][at]:
            motion = self._last(self.motions, at, _DEBATE)
            if motion > self._last(self.acts["rules_on_it"], at, _DEBATE):
                return motion
        last, near = self._last(self.puts, at, _REACH), self._before(at, _REACH)
        if last >= 0 and (self.asks[last] or last in self.answers):
            return last
        is_over = (self.proposals[near] >= 0) | self.acts["moves_on"][near]
        is_over |= (near < last) & (self.talk.speaker[near] != self.talk.speaker[last])
        near = near[near > near[is_over].max(initial=-1)]
        scores = self.scores[near] * _FADING ** (at - near)
        return int(near[scores.argmax()]) if scores.any() else -1

    def _ruled_on(self, at: int) -> int:
        """The last proposal, unless another question or item has come up, or its maker is still speaking."""
        if (last := self._last(self.puts, at, 2 * _REACH)) < 0:
            return -1
        since, speakers = slice(last + 1, at), self.talk.speaker[last : at + 1]
        turn_ends = last + int((speakers != speakers[0]).argmax()) - 1
        is_prompt = at - max([turn_ends, last, *self.answers.get(last, ())]) <= _PROMPT
        has_moved_on = (self.asks[since] | self.acts["moves_on"][since]).any()
        is_a_reply = turn_ends >= last or (self.asks[last] and at == last + 1)
        is_about_it = self.refuses[at] or self._named(at) <= self._named(last)
        return last if is_prompt and is_a_reply and is_about_it and not has_moved_on else -1

    def _corrected(self, at: int) -> tuple[int, list[int]]:
        """The proposal that was just objected to. The objection comes too, since it says what "that" is."""
        cause = self._last(self.talk.subjects > 0, at, _PROMPT)
        if cause < 0 or self.puts[cause]:
            return cause, [at]
        near, named = self._before(cause, _TOPIC)[::-1], self._named(cause)
        scores = {
            each: len(named & self._named(each)) + _AS_GOOD_AS * (cause - each <= _JUST_SAID)
            for each in near[self.puts[near] & self.has_figure[near]].tolist()
        }
        return max(scores, key=scores.__getitem__) if any(scores.values()) else -1, [cause, at]

    def _named(self, at: int, kinds: str = "other name figure deadline") -> set[int]:
        """The stems of its subjects and dates."""
        talk, vocabulary = self.talk, self.talk.corpus.vocabulary
        own = slice(*talk.sentences.searchsorted([at, at + 1]))
        forms = talk.forms[own][among(kinds)[talk.kinds[own]]]
        return set(vocabulary.stem_of[forms[vocabulary.is_content[forms]]].tolist())

    def _before(self, at: int, reach: int) -> Ints:
        corpus = self.talk.corpus
        return corpus.numbers[at - min(reach, corpus.position[at]) : at]

    def _last(self, flags: Flags, at: int, reach: int) -> int:
        near = self._before(at, reach)
        return int(near[flags[near]].max(initial=-1))


def _puts(talk: Talk, acts: Acts) -> Flags:
    """Proposals, with "how about…?" and "why don't we…?", and without "we would lose" or "I'd assume"."""
    says = talk.says
    foresees = says("we i", "would") & ~talk.has("propose want think adopt refuse") & ~acts["we_intend"]
    suggests = talk.has("?") & (
        says("wh", "not") | says("opening assent so", "wh") & talk.uses(word_set("about"))
    )
    steers = (says("be will", "talk") | talk.has("let") & says("be", "not")) & ~acts["settling_verb"]
    return (acts["proposes"] & ~foresees & ~steers | suggests | acts["moves_a_motion"]) & (talk.subjects > 0)


def _refuses(talk: Talk) -> Flags:
    """As "No, it costs too much", "Then we won't" and "I'm against it" do, and "Yeah, no, fine" does not."""
    is_curt = talk.words <= _BARE_WORDS
    is_bare = is_curt & (talk.subjects <= talk.has("it"))
    says_no = talk.says("opening", "not") & (is_curt | talk.uses(word_set("no"))) | is_bare & talk.has("not")
    says_yes = talk.uses(_NO_DISSENT) | talk.says("opening", "not") & talk.uses(word_set("yeah")) & ~is_bare
    found: Flags = (says_no | is_curt & talk.uses(_DISSENT)) & ~says_yes & ~talk.corpus.ends_with("…")
    return found


def _corrects(talk: Talk) -> Flags:
    """A date or figure with no subject: "make that June 1", "push it to Friday", "sorry, 90 days then"."""
    says, has = talk.says, talk.has
    others = talk.subjects - talk.total(among("figure").take(talk.kinds))
    points = says("do move refuse", "it") | says("other", "it") & says("it", "to")
    resets = points & says("it to", "figure deadline maybe") & ~has("i you")  # "May" is read as a "maybe"
    restates = (
        says("opening procedure assent not", "figure deadline")
        & (has("procedure so") | talk.uses(word_set("no")))
        & ~has("be")
    )
    found: Flags = has("figure deadline") & (others <= 1) & (resets | restates)
    return found
