"""Cues: words that may point outside their sentence, and the attributes that tell whether they do."""

from enum import IntEnum, auto

import numpy as np

from comprehensum_shared.arrays import Offsets
from comprehensum_shared.discourse.linear import Column, Templates, band
from comprehensum_shared.discourse.passage import REACH, Parse
from comprehensum_shared.discourse.phrases import NOUNS, Trait
from comprehensum_shared.discourse.tagger import Tag
from comprehensum_shared.discourse.words import Group


class Kind(IntEnum):
    PRONOUN = 0
    DEMONSTRATIVE = auto()
    DEFINITE = auto()
    CONNECTIVE = auto()


TEMPLATES = {
    Kind.PRONOUN: Templates(
        """group word+place opens repeated group+repeated any_agreeing+repeated any_agreeing+repeated+clause
        group+agreeing group+agreeing_twice group+agreeing_subject nouns verbs last_word group+next_word
        group+named group+judged group+judged+completed group+family_before new_paragraph"""
    ),
    Kind.DEMONSTRATIVE: Templates(
        """group word place clause group+tag+opens last_word group+last_tag next_word head_word head_group
        word_after group+tag_after seen+span echo finished"""
    ),
    Kind.DEFINITE: Templates(
        """group bare+echo bare+same_form bare+mention_bare bare+prominence bare+head_group+seen bare+role+opens
        last_word next_word next_tag second_tag word_after bare+tag_after finished length"""
    ),
    Kind.CONNECTIVE: Templates(
        """group word word+place word+shape group+opens group+clause group+verbs word+last_word group+last_tag
        group+next_tag group+next_group group+length new_paragraph"""
    ),
}

NEVER = REACH + 1
"""The distance to a word that is not within reach."""

_GROUPS = {
    Kind.PRONOUN: [Group.HE, Group.SHE, Group.IT, Group.THEY],
    Kind.DEMONSTRATIVE: [Group.THIS, Group.THAT, Group.SUCH],
    Kind.DEFINITE: [Group.THE],
    Kind.CONNECTIVE: [Group.CONJUNCTION, Group.TRANSITION, Group.ADVERBIAL, Group.SUBORDINATOR, Group.IDIOM],
}
_NO_CUE = len(Kind)
KIND_OF = np.array([next((k for k in Kind if group in _GROUPS[k]), _NO_CUE) for group in Group], np.uint8)
_IS_CUE = KIND_OF != _NO_CUE
_JOINS = np.isin(list(Group), [Group.CONJUNCTION, Group.SUBORDINATOR])

# NumPy is slow to combine an array with an enum member, so these are plain numbers.
_VERB, _PERSON_NAME, _FINISHED = int(Trait.VERB), int(Trait.PERSON_NAME), int(Trait.STOP | Trait.VERB)
_CLAUSE = int(Trait.VERB | Trait.SUBORDINATOR | Trait.CONJUNCTION | Trait.COMMA)
_THE, _OF, _JUDGEMENT = int(Group.THE), int(Group.OF), int(Group.JUDGEMENT)
_NAME, _SUBORDINATOR = int(Tag.NAME), int(Tag.SUBORDINATOR)
_STEPS = np.arange(1, 7)[:, None]

_AGREES, _FAMILY = np.zeros((2, len(Group)), np.int32)
_AGREES[:] = Trait.THING | Trait.THINGS | Trait.NAME
_AGREES[[Group.HE, Group.SHE]] = Trait.PERSON | Trait.PERSON_NAME | Trait.NAME
_AGREES[Group.IT] = Trait.THING | Trait.NAME
_AGREES[Group.THEY] = Trait.THINGS | Trait.PEOPLE
_FAMILY[_GROUPS[Kind.PRONOUN]] = [Trait.HE, Trait.SHE, Trait.IT, Trait.THEY]


def find_cues(parse: Parse) -> list[Offsets]:
    """The tokens that are cues, for each kind."""
    at = _IS_CUE.take(parse.passage.groups).nonzero()[0]
    group = parse.passage.groups.take(at)
    # Many of these words plainly point nowhere: "the" before a long phrase, "and" after a verb.
    long_phrase = (group == _THE) & (parse.phrases.head.take(at) > at + 2)
    joins_clauses = _JOINS.take(group) & (parse.phrases.met.take(at) & _VERB != 0)
    kinds = np.where(long_phrase | joins_clauses, _NO_CUE, KIND_OF.take(group))
    return [at[kinds == kind] for kind in range(len(Kind))]


class Cues:
    """The columns that templates name. Each is worked out only if one does.

    None tells where a document starts: "He said" is no clearer for opening a text.
    """

    def __init__(self, parse: Parse, at: Offsets) -> None:
        self.parse, self.at = parse, at
        self._passage, self._phrases = passage, phrases = parse.passage, parse.phrases
        self._tag, self._group, self._word = parse.tags.take, passage.groups.take, parse.word_at
        self.sentence = passage.sentence.take(at)
        self.start, self.end = passage.edges.take(self.sentence), passage.edges[1:].take(self.sentence)
        self.reach = passage.reach.take(self.sentence)
        self.group, self.met = self._group(at), phrases.met.take(at)
        self.agrees, self.family = _AGREES.take(self.group), _FAMILY.take(self.group)
        self.head = phrases.head.take(at)
        self.mention = phrases.earlier.take(self.head)
        self.mention_gap = self._gap(self.mention)

    def _gap(self, tokens: Column) -> Column:
        """How many sentences back these earlier uses of the cues' nouns are."""
        gap = self.sentence - self._passage.sentence.take(tokens)
        gap[(gap > self.reach) | (tokens == 0) | (self.head == self.at)] = NEVER
        return gap

    # The cue and its neighbours

    @property
    def word(self) -> Column:
        return self._word(self.at)

    @property
    def tag(self) -> Column:
        return self._tag(self.at)

    @property
    def shape(self) -> Column:
        return self.parse.words.shape.take(self._passage.forms.take(self.at))

    @property
    def last_word(self) -> Column:
        return self._word(self.at - 1)

    @property
    def last_tag(self) -> Column:
        return self._tag(self.at - 1)

    @property
    def next_word(self) -> Column:
        return self._word(self.at + 1)

    @property
    def next_tag(self) -> Column:
        return self._tag(self.at + 1)

    @property
    def next_group(self) -> Column:
        return self._group(self.at + 1)

    @property
    def second_tag(self) -> Column:
        return self._tag(np.minimum(self.at + 2, self.end))

    @property
    def judged(self) -> Column:
        """With `completed`, this finds the empty "it" of "it is hard to say"."""
        return np.any(self._group(np.minimum(self.at + _STEPS[:4], self.end)) == _JUDGEMENT, axis=0)

    @property
    def completed(self) -> Column:
        return np.argmax(self._tag(np.minimum(self.at + _STEPS, self.end)) == _SUBORDINATOR, axis=0)

    # What its sentence holds before it

    @property
    def place(self) -> Column:
        return band(self.at - self.start - 1)

    @property
    def opens(self) -> Column:
        return np.equal(self.met & (NOUNS | _VERB), 0)

    @property
    def clause(self) -> Column:
        return self.met & _CLAUSE

    @property
    def verbs(self) -> Column:
        return np.add(self.met & _VERB, self._phrases.met_twice.take(self.at) & _VERB)

    @property
    def nouns(self) -> Column:
        return self.met & NOUNS

    @property
    def agreeing(self) -> Column:
        """The kinds of noun met so far that the pronoun could stand for."""
        return self.met & self.agrees

    @property
    def any_agreeing(self) -> Column:
        return np.not_equal(self.agreeing, 0)

    @property
    def agreeing_twice(self) -> Column:
        return self._phrases.met_twice.take(self.at) & self.agrees

    @property
    def agreeing_subject(self) -> Column:
        return self._phrases.subjects.take(self.at) & self.agrees

    @property
    def repeated(self) -> Column:
        """Whether a pronoun of its family came first: "he" before "his"."""
        return np.not_equal(self.met & self.family, 0)

    # Its whole sentence, and the one before

    @property
    def length(self) -> Column:
        return band(self.end - self.start)

    @property
    def named(self) -> Column:
        return self._phrases.met.take(self.end) & _PERSON_NAME

    @property
    def finished(self) -> Column:
        return self._phrases.met.take(self.end) & _FINISHED

    @property
    def family_before(self) -> Column:
        return np.where(self.reach > 0, self._phrases.met.take(self.start) & self.family != 0, 2)

    @property
    def new_paragraph(self) -> Column:
        return np.where(
            self.reach > 0,
            self._passage.paragraph.take(self.sentence) != self._passage.paragraph.take(self.sentence - 1),
            2,
        )

    # The noun phrase that it opens

    @property
    def span(self) -> Column:
        return np.minimum(self.head - self.at, 3)

    @property
    def bare(self) -> Column:
        """One common noun, with no "of" to say which."""
        return np.logical_and(
            self.head == self.at + 1, (self._tag(self.head) < _NAME) & (self._group(self.head + 1) != _OF)
        )

    @property
    def head_word(self) -> Column:
        return self._word(self.head)

    @property
    def head_group(self) -> Column:
        return self._group(self.head)

    @property
    def role(self) -> Column:
        return self.parse.role_at(self.head)

    @property
    def word_after(self) -> Column:
        return self._word(self.head + 1)

    @property
    def tag_after(self) -> Column:
        return self._tag(self.head + 1)

    # Earlier uses of that noun

    @property
    def seen(self) -> Column:
        """0 in this sentence, 1 in an earlier one, 2 never."""
        return np.add(np.sign(self.mention_gap), self.mention_gap == NEVER)

    @property
    def echo(self) -> Column:
        return band(self._gap(self._phrases.echo.take(self.head)))

    @property
    def same_form(self) -> Column:
        return np.logical_and(self._word(self.mention) == self.head_word, self.mention_gap < NEVER)

    @property
    def mention_bare(self) -> Column:
        return np.logical_and(self._group(self.mention - 1) == _THE, self.mention_gap < NEVER)

    @property
    def prominence(self) -> Column:
        """Whether it was a subject or an object."""
        return np.where(self.mention_gap < NEVER, self.parse.role_at(self.mention), 0)
