"""Cues: words that may point outside their sentence, and the features that tell whether they do."""

from enum import IntEnum, auto

import numpy as np

from comprehensum_shared.arrays import Bytes, Ints, Offsets
from comprehensum_shared.discourse.cue_columns import CUE
from comprehensum_shared.discourse.linear import Templates
from comprehensum_shared.discourse.passage import Parse
from comprehensum_shared.discourse.phrases import Trait
from comprehensum_shared.discourse.words import Group
from comprehensum_shared.kernels.jit import kernel, subkernel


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

_THE, _THIS, _HYPHEN, _CALENDAR = map(int, (Group.THE, Group.THIS, Group.HYPHEN, Group.CALENDAR))
_IDIOM, _IDIOM_OPENER, _INDEFINITE = map(int, (Group.IDIOM, Group.IDIOM_OPENER, Group.INDEFINITE))
_VERB = int(Trait.VERB)


def find_cues(parse: Parse) -> list[Offsets]:
    """The tokens that are cues, for each kind."""
    groups = parse.passage.groups
    found, counts = np.empty((len(Kind), len(groups)), np.int64), np.zeros(len(Kind), np.int64)
    _find(groups, parse.phrases.head, parse.phrases.met, found, counts)
    return [found[kind, :count] for kind, count in enumerate(counts.tolist())]


@subkernel
def _near(groups: Bytes, at: int) -> int:
    return int(groups[at]) if 0 <= at < len(groups) else 0


@kernel
def _find(groups: Bytes, heads: Ints, met: Ints, found: Offsets, counts: Offsets) -> None:
    """Many of these words plainly point nowhere."""
    for at in range(len(groups)):
        group, kind = groups[at], KIND_OF[groups[at]]
        if kind == _NO_CUE:
            continue
        if group == _THE:  # before a long phrase
            is_hyphenated = _near(groups, at + 2) == _HYPHEN and _near(groups, at + 3) != _HYPHEN
            is_idle = is_hyphenated or heads[at] > at + 2
        elif group == _THIS:  # "this year"
            is_idle = groups[at + 1] == _CALENDAR
        elif group == _IDIOM:  # "example" without its "for", and "hand" without "on the other"
            one, two, three = groups[at - 1], _near(groups, at - 2), _near(groups, at - 3)
            is_long = three == _IDIOM_OPENER and two in (_THE, _INDEFINITE)
            is_idle = not (is_long or one == _IDIOM_OPENER or two == _IDIOM_OPENER)
        else:  # "and" after a verb
            is_idle = _JOINS[group] and met[at] & _VERB != 0
        if not is_idle:
            found[kind, counts[kind]] = at
            counts[kind] += 1
