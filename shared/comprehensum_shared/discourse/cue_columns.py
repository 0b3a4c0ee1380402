"""What is known of each cue: its neighbours, its sentence, its noun phrase, and that noun's past."""

# NumPy's stubs type most arithmetic on a `Column` as Any.
# mypy: disable-error-code="no-any-return"

from collections.abc import Callable
from typing import cast

import numpy as np

from comprehensum_shared.arrays import Offsets
from comprehensum_shared.discourse.linear import Column, band
from comprehensum_shared.discourse.passage import REACH, Parse
from comprehensum_shared.discourse.phrases import NOUNS, Trait
from comprehensum_shared.discourse.tagger import Tag
from comprehensum_shared.discourse.words import Group

Lookup = Callable[[Column], Column]

NEVER = REACH + 1
"""The distance to a word that is not within reach."""

_VERB, _PERSON_NAME, _FINISHED = map(int, (Trait.VERB, Trait.PERSON_NAME, Trait.STOP | Trait.VERB))
_CLAUSE = int(Trait.VERB | Trait.SUBORDINATOR | Trait.CONJUNCTION | Trait.COMMA)
_QUOTE, _BREAK, _TOPIC = map(int, (Trait.QUOTE, Trait.BREAK, Trait.TOPIC))
_PEOPLE = int(Trait.PERSON | Trait.PERSON_NAME)
_THE, _OF, _JUDGEMENT, _SAYING = map(int, (Group.THE, Group.OF, Group.JUDGEMENT, Group.SAYING))
_NAME, _SUBORDINATOR = int(Tag.NAME), int(Tag.SUBORDINATOR)
_RELATIVE, _PUNCTUATION = int(Tag.RELATIVE), int(Tag.PUNCTUATION)
_STEPS = np.arange(1, 7)[:, None]

_POINTERS = np.isin(list(Group), [Group.HE, Group.SHE, Group.THEY, Group.THIS])
_DEICTIC = np.isin(list(Group), [Group.UNIQUE, Group.WORK, Group.CALENDAR])
# A verb after a plural is often taken for a noun: "The methods fall into two families".
_PREDICATES = np.isin(list(Tag), [Tag.VERB, Tag.AUXILIARY, Tag.INFINITIVE, Tag.ADVERB, Tag.THING])

_AGREES, _FAMILY = np.zeros((2, len(Group)), np.int32)
_AGREES[:] = Trait.THING | Trait.THINGS | Trait.NAME
_AGREES[[Group.HE, Group.SHE]] = Trait.PERSON | Trait.PERSON_NAME | Trait.NAME
_AGREES[Group.IT] = Trait.THING | Trait.NAME
_AGREES[Group.THEY] = Trait.THINGS | Trait.PEOPLE
_FAMILY[[Group.HE, Group.SHE, Group.IT, Group.THEY]] = [Trait.HE, Trait.SHE, Trait.IT, Trait.THEY]


def _column(work: "Callable[[CueColumns], Column]") -> Column:
    return cast(Column, property(work))


class CueColumns:
    """The columns that templates name. Each is worked out only if one does.

    "He said" is no clearer for opening a text, so a first sentence is described as if an ordinary one
    came before it.
    """

    def __init__(self, parse: Parse, at: Offsets) -> None:
        self.parse, self.at = parse, at
        self._passage, self._phrases = passage, phrases = parse.passage, parse.phrases
        self._tag: Lookup = parse.tags.take
        self._group: Lookup = passage.groups.take
        self._word = parse.word_at
        self.sentence = passage.sentence.take(at)
        self.start, self.end = passage.edges.take(self.sentence), passage.edges[1:].take(self.sentence)
        self.reach = passage.reach.take(self.sentence)
        self.group, self.met = self._group(at), phrases.met.take(at)
        self.last_tag, self.next_tag = self._tag(at - 1), self._tag(at + 1)
        self.next_group, self.second_tag = self._group(at + 1), self._tag(np.minimum(at + 2, self.end))
        # In "…, he said." the speaker is not one of those spoken of, so nothing before the pronoun counts.
        set_off = (self.last_tag == _PUNCTUATION) & (self.second_tag == _PUNCTUATION)
        self.met[set_off & (self.next_group == _SAYING)] = 0
        self.agrees, self.family = _AGREES.take(self.group), _FAMILY.take(self.group)
        self.head = phrases.head.take(at)
        self._headless = self.head == at
        # One common noun, with no "of" to say which.
        self.bare = (self.head == at + 1) & (self.next_tag < _NAME) & (self._group(self.head + 1) != _OF)
        self.mention = phrases.earlier.take(self.head)
        self.mention_gap = self._gap(self.mention)

    def _gap(self, tokens: Column) -> Column:
        """How many sentences back these earlier uses of the cues' nouns are."""
        gap: Column = self.sentence - self._passage.sentence.take(tokens)
        gap[(gap > self.reach) | (tokens == 0) | self._headless] = NEVER
        return gap

    # The cue and its neighbours

    word = _column(lambda c: c._word(c.at))
    # True for "he" and "she" alike.
    personal = _column(lambda c: c.agrees == _AGREES[Group.HE])
    tag = _column(lambda c: c._tag(c.at))
    shape = _column(lambda c: c.parse.words.shape.take(c._passage.forms.take(c.at)))
    last_word = _column(lambda c: c._word(c.at - 1))
    next_word = _column(lambda c: c._word(c.at + 1))
    # With `completed`, this finds the empty "it" of "it is hard to say".
    judged = _column(lambda c: np.any(c._group(np.minimum(c.at + _STEPS[:4], c.end)) == _JUDGEMENT, axis=0))

    @property
    def completed(self) -> Column:
        return np.argmax(self._tag(np.minimum(self.at + _STEPS, self.end)) == _SUBORDINATOR, axis=0)

    # What its sentence holds before it

    place = _column(lambda c: band(c.at - c.start - 1))
    opens = _column(lambda c: c.met & (NOUNS | _VERB) == 0)
    clause = _column(lambda c: c.met & _CLAUSE)
    verbs = _column(lambda c: (c.met & _VERB) + (c._phrases.met_twice.take(c.at) & c.met & _VERB))
    nouns = _column(lambda c: c.met & NOUNS)
    nouns_twice = _column(lambda c: c._phrases.met_twice.take(c.at) & NOUNS)
    # No quotation mark so far, an open one, or more.
    quoted = _column(lambda c: (c.met & _QUOTE) + (c._phrases.met_twice.take(c.at) & c.met & _QUOTE))
    # Whether a colon, a semicolon, a dash or a bracket came first.
    broken = _column(lambda c: c.met & _BREAK)
    people = _column(lambda c: c.met & _PEOPLE)
    # The kinds of noun met so far that the pronoun could stand for.
    agreeing = _column(lambda c: c.met & c.agrees)
    any_agreeing = _column(lambda c: c.agreeing != 0)
    agreeing_twice = _column(lambda c: c._phrases.met_twice.take(c.at) & c.agreeing)
    agreeing_subject = _column(lambda c: c._phrases.subjects.take(c.at) & c.agreeing)
    # Whether a pronoun of its family came first: "he" before "his".
    repeated = _column(lambda c: c.met & c.family != 0)

    # Its whole sentence, and the one before

    length = _column(lambda c: band(c.end - c.start))
    named = _column(lambda c: c._phrases.met.take(c.end) & _PERSON_NAME)

    @property
    def topic(self) -> Column:
        """Whether a familiar name is in the sentence, comes before the cue, and is a subject."""
        anywhere, subject = self._phrases.met.take(self.end), self._phrases.subjects.take(self.end)
        return (anywhere & _TOPIC) + 2 * (self.met & _TOPIC) + 4 * (subject & _TOPIC)

    subjects = _column(lambda c: c._phrases.subjects.take(c.end) & NOUNS)
    noun_subject = _column(lambda c: c.subjects != 0)
    finished = _column(lambda c: c._phrases.met.take(c.end) & _FINISHED)
    ending = _column(lambda c: c._word(c.end - 1))

    @property
    def finished_before(self) -> Column:
        return np.where(self.reach > 0, self._phrases.met.take(self.start) & _FINISHED, _FINISHED)

    @property
    def family_before(self) -> Column:
        return np.where(self.reach > 0, self._phrases.met.take(self.start) & self.family != 0, True)

    @property
    def new_paragraph(self) -> Column:
        paragraph = self._passage.paragraph.take
        return (self.reach > 0) & (paragraph(self.sentence) != paragraph(self.sentence - 1))

    # The noun phrase that it opens

    span = _column(lambda c: np.minimum(c.head - c.at, 3))
    head_word = _column(lambda c: c._word(c.head))
    head_group = _column(lambda c: c._group(c.head))
    word_after = _column(lambda c: c._word(c.head + 1))
    tag_after = _column(lambda c: c._tag(c.head + 1))
    role = _column(lambda c: c.parse.role_at(c.head))

    # Earlier uses of that noun

    # 0 in this sentence, 1 in an earlier one, 2 never.
    seen = _column(lambda c: np.sign(c.mention_gap) + (c.mention_gap == NEVER))
    echo_gap = _column(lambda c: c._gap(c._phrases.echo.take(c.head)))
    echo = _column(lambda c: band(c.echo_gap))
    next_echo = _column(lambda c: band(c._gap(c._phrases.echo.take(c.at + 1))))
    same_form = _column(lambda c: (c._word(c.mention) == c.head_word) & (c.mention_gap < NEVER))
    mention_bare = _column(lambda c: (c._group(c.mention - 1) == _THE) & (c.mention_gap < NEVER))
    # 0 for no mention, 2 for one that "of" follows, and 1 for any other.
    mention_of = _column(lambda c: (c.mention_gap < NEVER) * (1 + (c._group(c.mention + 1) == _OF)))

    @property
    def earlier_bare(self) -> Column:
        """The mention before the last: 0 for none, 2 for "the N", and 1 for any other."""
        earlier = self._phrases.earlier.take(self.mention)
        return (self._gap(earlier) < NEVER) * (1 + (self._group(earlier - 1) == _THE))

    # Whether it was a subject or an object.
    prominence = _column(lambda c: np.where(c.mention_gap < NEVER, c.parse.role_at(c.mention), 0))

    @property
    def plain(self) -> Column:
        """An opening "He", "This" or "The N" that has no noun of its own sentence to point to."""
        subject = (self.group == _THE) & self.bare & _PREDICATES.take(self.tag_after)
        points = (subject | _POINTERS.take(self.group)) & ~_DEICTIC.take(self.head_group)
        return points & (self.next_tag != _RELATIVE) & (self.met == 0)
