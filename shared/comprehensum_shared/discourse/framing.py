"""How a sentence of a paper brings in a topic, by its English wording."""

from itertools import starmap
from typing import NamedTuple

from comprehensum_shared.arrays import Flags
from comprehensum_shared.discourse.academic import PhraseFinder, WordClasses
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.text.vocabulary import Vocabulary

_CLASSES = WordClasses(
    {
        "WE": "we paper",
        "BE": "is are",
        "A": "a an one",
        "TASK": "task problem process",
        "GOAL": "goal aim purpose objective",
        "MEANS": "refers refer aims seeks",
        "DEFINED": "defined",
        "MATTERS": "important importance crucial central essential vital fundamental indispensable critical "
        "key valuable useful benefit applications",
        "LATELY": "recent recently years decade attention interest popular widely extensively increasingly",
        **{word.upper(): word for word in ("the", "of", "as", "to", "at", "concerned")},
        "DOT": ". ? ! :",
    }
)
_ANYWHERE, _SUBJECT = None, 16  # tokens within which a phrase ends
_GIVES_ITS_AIM = """(?: BE | AS) (?: THE | A) WORD? TASK OF | MEANS (?: TO | AT) | DEFINED AS | BE CONCERNED
    | (?: GOAL | TASK) OF [^DOT]{1,8}? BE TO"""
_PHRASES = (
    (_GIVES_ITS_AIM, _SUBJECT),
    ("BE A", _SUBJECT),
    ("WE WORD{1,3} THE TASK OF", _SUBJECT),
    ("MATTERS", _ANYWHERE),
    ("LATELY", _ANYWHERE),
)


class Framing(NamedTuple):
    gives_its_aim: Flags
    """As "X is the task of" and "The goal of X is to" do."""
    gives_its_kind: Flags
    takes_up_a_problem: Flags
    """As "We address the problem of" does."""
    says_it_matters: Flags
    says_it_is_studied: Flags


def framing(vocabulary: Vocabulary, tokens: Runs) -> Framing:
    return Framing._make(starmap(PhraseFinder(vocabulary, tokens, _CLASSES).flags, _PHRASES))
