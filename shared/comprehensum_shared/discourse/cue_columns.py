"""What is known of each cue: its neighbours, its sentence, its noun phrase, and that noun's past."""

# NumPy's stubs type most arithmetic on a `Column` as Any.
# mypy: disable-error-code="no-any-return"

from collections.abc import Callable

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


class Cues:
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
        self.met[
            (self.next_group == _SAYING) & (self.last_tag == _PUNCTUATION) & (self.second_tag == _PUNCTUATION)
        ] = 0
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

    @property
    def word(self) -> Column:
        return self._word(self.at)

    @property
    def personal(self) -> Column:
        """True for "he" and "she" alike."""
        return self.agrees == _AGREES[Group.HE]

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
    def next_word(self) -> Column:
        return self._word(self.at + 1)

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
        return self.met & (NOUNS | _VERB) == 0

    @property
    def clause(self) -> Column:
        return self.met & _CLAUSE

    @property
    def verbs(self) -> Column:
        return (self.met & _VERB) + (self._phrases.met_twice.take(self.at) & self.met & _VERB)

    @property
    def nouns(self) -> Column:
        return self.met & NOUNS

    @property
    def nouns_twice(self) -> Column:
        return self._phrases.met_twice.take(self.at) & NOUNS

    @property
    def quoted(self) -> Column:
        """No quotation mark so far, an open one, or more."""
        return (self.met & _QUOTE) + (self._phrases.met_twice.take(self.at) & self.met & _QUOTE)

    @property
    def broken(self) -> Column:
        """Whether a colon, a semicolon, a dash or a bracket came first."""
        return self.met & _BREAK

    @property
    def people(self) -> Column:
        return self.met & _PEOPLE

    @property
    def agreeing(self) -> Column:
        """The kinds of noun met so far that the pronoun could stand for."""
        return self.met & self.agrees

    @property
    def any_agreeing(self) -> Column:
        return self.agreeing != 0

    @property
    def agreeing_twice(self) -> Column:
        return self._phrases.met_twice.take(self.at) & self.agreeing

    @property
    def agreeing_subject(self) -> Column:
        return self._phrases.subjects.take(self.at) & self.agreeing

    @property
    def repeated(self) -> Column:
        """Whether a pronoun of its family came first: "he" before "his"."""
        return self.met & self.family != 0

    # Its whole sentence, and the one before

    @property
    def length(self) -> Column:
        return band(self.end - self.start)

    @property
    def named(self) -> Column:
        return self._phrases.met.take(self.end) & _PERSON_NAME

    @property
    def topic(self) -> Column:
        """Whether a familiar name is in the sentence, comes before the cue, and is a subject."""
        anywhere, subject = self._phrases.met.take(self.end), self._phrases.subjects.take(self.end)
        return (anywhere & _TOPIC) + 2 * (self.met & _TOPIC) + 4 * (subject & _TOPIC)

    @property
    def subjects(self) -> Column:
        return self._phrases.subjects.take(self.end) & NOUNS

    @property
    def noun_subject(self) -> Column:
        return self.subjects != 0

    @property
    def finished(self) -> Column:
        return self._phrases.met.take(self.end) & _FINISHED

    @property
    def ending(self) -> Column:
        return self._word(self.end - 1)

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

    @property
    def span(self) -> Column:
        return np.minimum(self.head - self.at, 3)

    @property
    def head_word(self) -> Column:
        return self._word(self.head)

    @property
    def head_group(self) -> Column:
        return self._group(self.head)

    @property
    def word_after(self) -> Column:
        return self._word(self.head + 1)

    @property
    def tag_after(self) -> Column:
        return self._tag(self.head + 1)

    @property
    def role(self) -> Column:
        return self.parse.role_at(self.head)

    # Earlier uses of that noun

    @property
    def seen(self) -> Column:
        """0 in this sentence, 1 in an earlier one, 2 never."""
        return np.sign(self.mention_gap) + (self.mention_gap == NEVER)

    @property
    def echo_gap(self) -> Column:
        return self._gap(self._phrases.echo.take(self.head))

    @property
    def echo(self) -> Column:
        return band(self.echo_gap)

    @property
    def next_echo(self) -> Column:
        return band(self._gap(self._phrases.echo.take(self.at + 1)))

    @property
    def same_form(self) -> Column:
        return (self._word(self.mention) == self.head_word) & (self.mention_gap < NEVER)

    @property
    def mention_bare(self) -> Column:
        return (self._group(self.mention - 1) == _THE) & (self.mention_gap < NEVER)

    @property
    def mention_of(self) -> Column:
        """0 for no mention, 2 for one that "of" follows, and 1 for any other."""
        return (self.mention_gap < NEVER) * (1 + (self._group(self.mention + 1) == _OF))

    @property
    def earlier_bare(self) -> Column:
        """The mention before the last: 0 for none, 2 for "the N", and 1 for any other."""
        earlier = self._phrases.earlier.take(self.mention)
        return (self._gap(earlier) < NEVER) * (1 + (self._group(earlier - 1) == _THE))

    @property
    def prominence(self) -> Column:
        """Whether it was a subject or an object."""
        return np.where(self.mention_gap < NEVER, self.parse.role_at(self.mention), 0)

    @property
    def plain(self) -> Column:
        """An opening "He", "This" or "The N" that has no noun of its own sentence to point to."""
        subject = (self.group == _THE) & self.bare & _PREDICATES.take(self.tag_after)
        points = (subject | _POINTERS.take(self.group)) & ~_DEICTIC.take(self.head_group)
        return points & (self.next_tag != _RELATIVE) & (self.met == 0)
