"""Cues: words that may point outside their sentence, and the features that tell whether they do."""

from enum import IntEnum, auto

import numpy as np

from comprehensum_shared.arrays import Offsets
from comprehensum_shared.discourse.cue_columns import CUE
from comprehensum_shared.discourse.linear import Templates
from comprehensum_shared.discourse.passage import Parse
from comprehensum_shared.discourse.phrases import Trait
from comprehensum_shared.discourse.words import Group


class Kind(IntEnum):
    PRONOUN = 0
    DEMONSTRATIVE = auto()
    DEFINITE = auto()
    CONNECTIVE = auto()


TEMPLATES = {
    Kind.PRONOUN: Templates(
        """group opens repeated group+repeated tag+any_agreeing+repeated any_agreeing+repeated+clause
        group+agreeing group+agreeing_twice group+agreeing_subject personal+people+repeated nouns nouns_twice
        verbs last_word next_tag+second_tag group+named group+judged group+judged+completed
        group+family_before new_paragraph topic next_tag+subjects quoted""",
        CUE,
    ),
    Kind.DEMONSTRATIVE: Templates(
        """group word place clause group+tag+opens last_word group+last_tag next_word head_word
        head_group word_after group+tag_after seen+span echo finished ending finished_before
        tag+noun_subject same_form+mention_of broken""",
        CUE,
    ),
    Kind.DEFINITE: Templates(
        """group bare+same_form bare+mention_bare span+earlier_bare bare+head_group+seen span+next_echo
        span+next_tag last_word next_word second_tag last_tag+second_tag span+last_tag+tag_after
        bare+tag_after role finished length""",
        CUE,
    ),
    Kind.CONNECTIVE: Templates(
        """group word place word+place word+shape word+verbs group+opens group+clause group+verbs
        word+last_word group+last_tag group+next_tag group+next_group group+length new_paragraph""",
        CUE,
    ),
}

_GROUPS = {
    Kind.PRONOUN: [Group.HE, Group.SHE, Group.IT, Group.THEY],
    Kind.DEMONSTRATIVE: [Group.THIS, Group.THAT, Group.SUCH],
    Kind.DEFINITE: [Group.THE],
    Kind.CONNECTIVE: [Group.CONJUNCTION, Group.TRANSITION, Group.ADVERBIAL, Group.SUBORDINATOR, Group.IDIOM],
}
_NO_CUE = len(Kind)
KIND_OF = np.array([next((k for k in Kind if group in _GROUPS[k]), _NO_CUE) for group in Group], np.uint8)
_JOINS = np.isin(list(Group), [Group.CONJUNCTION, Group.SUBORDINATOR])

# NumPy is slow to compare an array with an enum member, so these are plain numbers.
_THE, _THIS, _HYPHEN, _CALENDAR = map(int, (Group.THE, Group.THIS, Group.HYPHEN, Group.CALENDAR))
_IDIOM, _IDIOM_OPENER, _INDEFINITE = map(int, (Group.IDIOM, Group.IDIOM_OPENER, Group.INDEFINITE))
_VERB = int(Trait.VERB)
_AROUND = np.arange(-3, 4)[:, None]


def find_cues(parse: Parse) -> list[Offsets]:
    """The tokens that are cues, for each kind."""
    groups = parse.passage.groups
    at = ((groups > 0) & (groups <= _IDIOM)).nonzero()[0]  # the classes of cues come first
    nearby = groups.take(at + _AROUND, mode="clip")
    before, group, (one_on, two_on, three_on) = nearby[:3], nearby[3], nearby[4:]
    hyphenated = (two_on == _HYPHEN) & (three_on != _HYPHEN)
    # Many of these words plainly point nowhere: "the" before a long phrase, "and" after a verb, "this year",
    # and "example" without its "for".
    idle = (group == _THE) & (hyphenated | (parse.phrases.head.take(at) > at + 2))
    idle |= _JOINS.take(group) & (parse.phrases.met.take(at) & _VERB != 0)
    idle |= (group == _THIS) & (one_on == _CALENDAR)
    opened = before == _IDIOM_OPENER
    opened[0] &= (before[1] == _THE) | (before[1] == _INDEFINITE)  # "on the other hand"
    idle |= (group == _IDIOM) & ~opened.any(axis=0)
    kinds = np.where(idle, _NO_CUE, KIND_OF.take(group))
    return [at[kinds == kind] for kind in range(len(Kind))]
