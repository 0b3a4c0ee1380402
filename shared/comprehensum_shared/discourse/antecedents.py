"""Which earlier sentence a cue points to: a choice among the nearest few and the last to use its noun."""

import numpy as np

from comprehensum_shared.arrays import Bytes, Floats, Ints, clipped
from comprehensum_shared.discourse.cue_columns import NEVER
from comprehensum_shared.discourse.cues import KIND_OF
from comprehensum_shared.discourse.linear import BANDS, MOST_COUNTED, Records, Templates, record
from comprehensum_shared.discourse.passage import Parse, Passage
from comprehensum_shared.discourse.phrases import FINISHED, Trait
from comprehensum_shared.discourse.tagger import TAGS, Tag
from comprehensum_shared.kernels.jit import kernel

CHOICE = record(
    """gap possible group kind word seen opens same_form prominence distance shares_noun echoes takes_up
    taken_up family nearer_family agreeing any_agreeing nearer_agreeing subject finished length
    same_paragraph opens_paragraph"""
)
TEMPLATES = Templates(
    """group+distance kind+distance+seen kind+distance+opens kind+shares_noun+distance
    kind+shares_noun+same_form word+distance group+family group+family+nearer_family group+agreeing
    group+subject kind+same_paragraph+distance kind+finished kind+length kind+opens_paragraph
    kind+shares_noun+prominence kind+echoes group+any_agreeing+nearer_agreeing takes_up+taken_up""",
    CHOICE,
)

_FARTHER = 5
_PRONOUNS = np.zeros(TAGS, np.int32)
_PRONOUNS[[Tag.THING, Tag.NAME]] = Trait.IT
_PRONOUNS[[Tag.THINGS, Tag.PEOPLE]] = Trait.THEY
_PRONOUNS[[Tag.PERSON, Tag.PERSON_NAME]] = Trait.HE | Trait.SHE


def describe_choices(parse: Parse, cues: Records) -> Records:
    """Choices by cues: the four nearest sentences, a farther one, and "some other", whose gap is 0."""
    choices = np.zeros((_FARTHER + 1, len(cues)), CHOICE)
    _describe(parse.passage, parse.phrases.met, parse.phrases.subjects, parse.tags, cues, choices)
    return choices


def chances_of(choices: Records, weights: Floats) -> Floats:
    """The chance of each, given that its cue points back."""
    odds: Floats = np.exp(clipped(TEMPLATES.score(choices, weights), -30, 30)) * (choices["possible"] > 0)
    odds /= odds.sum(axis=0)
    return odds


@kernel
def _describe(
    passage: Passage, met: Ints, subjects: Ints, tags: Bytes, cues: Records, choices: Records
) -> None:
    edges, _, _, _, reaches, paragraphs = passage
    for number in range(len(cues)):
        cue, nearer, is_taken_up = cues[number], 0, False
        farther = max(cue.mention_gap * (cue.mention_gap < NEVER), _FARTHER)
        for row in range(_FARTHER + 1):
            choice, gap = choices[row, number], (1, 2, 3, 4, farther, 0)[row]
            choice.possible = gap <= cue.reach
            choice.gap = gap = gap * choice.possible
            real, sentence = gap > 0, cue.sentence - gap
            end, paragraph = edges[sentence + 1] * real, paragraphs[sentence]
            traits = met[end]  # "Some other" has none.
            choice.group, choice.kind, choice.word = cue.group, KIND_OF[cue.group], cue.word
            choice.seen, choice.opens, choice.same_form = cue.seen, cue.opens, cue.same_form
            choice.distance, choice.prominence = min(gap, _FARTHER) + (gap > 10), cue.prominence
            choice.shares_noun, choice.echoes = (gap == cue.mention_gap) & real, (gap == cue.echo_gap) & real
            # In "Gauges fail. They clog. Such gauges…", the last mention is the pronoun, not the noun.
            takes_up = (traits & _PRONOUNS[tags[cue.head]] != 0) & (gap == cue.mention_gap - 1)
            choice.takes_up, choice.taken_up = takes_up, choice.shares_noun & is_taken_up
            choice.family, choice.nearer_family = traits & cue.family != 0, nearer & cue.family != 0
            choice.agreeing, choice.subject = traits & cue.agrees, subjects[end] & cue.agrees
            choice.any_agreeing, choice.nearer_agreeing = choice.agreeing != 0, nearer & cue.agrees != 0
            choice.finished = traits & FINISHED
            choice.length = BANDS[min((end - edges[sentence]) * real, MOST_COUNTED)]
            choice.same_paragraph = paragraph == paragraphs[cue.sentence]
            choice.opens_paragraph = real & (
                (paragraph != paragraphs[sentence - 1]) | (reaches[sentence] == 0)
            )
            nearer, is_taken_up = nearer | traits, is_taken_up | takes_up
