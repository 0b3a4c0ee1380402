"""Whose a short name is. Where two people may bear it, or a place or a firm, it is left alone."""

import re
from collections import Counter
from typing import NamedTuple

from comprehensum_shared.editing import traits as t
from comprehensum_shared.editing.edit import Edit, Place, Sentence
from comprehensum_shared.editing.mention import Mention, glossed
from comprehensum_shared.editing.name_scan import NONE, PERSON, SHORT, SPEAKS, THING, Name
from comprehensum_shared.editing.names import Names
from comprehensum_shared.editing.quotations import is_quoted
from comprehensum_shared.editing.roles import role_start

_MOST_USES = 64
_PAGES, _IN_VIEW = 150, 3  # sentences
_TO_KIN = 12  # tokens
_SEXES, _PLAIN = t.HE | t.SHE, t.PLACE | t.COMMON
_IN_A_TITLE = re.compile(r"['’]s\s[A-Z][a-z]")  # "Rusk's Tide Tables"
_APPOSED = (", the ", ", a ", ", an ")


class _Uses(NamedTuple):
    """Of one word in one document, in text order."""

    bare: list[Name]
    titled: list[Name]
    """As in "Mayor Okonjo" and "Ms. Okonjo"."""
    full: list[Name]
    """Longer names that end with it, and may be people's."""
    others: list[Name]

    @property
    def offices(self) -> list[Name]:
        return [each for each in self.titled if not each.before & t.COURTESY]

    @property
    def is_a_place(self) -> bool:
        return any(each.before & t.LOCATIVE for each in self.bare)


def sex_of(name: Name) -> int:
    """`HE` or `SHE`, where a title or a given name tells."""
    return (name.before & _SEXES if name.title != NONE else 0) or (name.words > 1) * name.opening & _SEXES


class People:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._uses: dict[int, dict[int, _Uses]] = {}
        self._bearers: dict[Name, Name | None] = {}

    def bearer(self, name: Name) -> Name | None:
        """The fullest form of a person's name. That is itself where it is whole, or has an office."""
        if not name.marks & SHORT:
            return name if name.marks & PERSON else None
        if name not in self._bearers:
            is_whole = name.marks & PERSON and (name.words > 1 or not name.before & t.COURTESY)
            self._bearers[name] = self._fuller(name) or (name if is_whole else None)
        return self._bearers[name]

    def is_short(self, name: Name) -> bool:
        """Whether it stands for a person whom it does not introduce."""
        if not name.marks & SHORT or (name.title != NONE and not name.before & t.COURTESY):
            return False
        if (bearer := self.bearer(name)) is not None:
            return bearer != name
        is_shared = any(each.marks & PERSON for each in self._used(name).full) and self._may_be_person(name)
        return bool(name.words == 1 and (name.marks & (PERSON | SPEAKS) or is_shared))

    def mention(self, sentence: Sentence, name: Name) -> Mention:
        if (bearer := self.bearer(name)) is None:
            return Mention("", "short")
        return Mention(self._names.entity(bearer), "short", self._edit(sentence, name, bearer))

    def in_full(self, bearer: Name, document: int, with_role: bool = True) -> Place:
        """Another document's role for it may be of another time."""
        own, start, end = self._names.place(bearer)
        text = self._names.corpus.documents[own].text
        if bearer.words == 1 or (with_role and own == document):
            first, opening = role_start(text, start), self._names.sentence_traits(bearer.sentence)[0]
            is_plain = opening & (t.COMMON | t.ROLE) == t.COMMON  # "Take Mayor Dalia Okonjo"
            start = start if is_plain and first == self._names.corpus.span(bearer.sentence)[0] else first
        if bearer.after & t.SUFFIX:
            end = self._names.place(bearer._replace(stop=bearer.stop + 1)).end
            end += text.startswith("r.", end - 1)
        return Place(own, start, end)

    def worded(self, place: Place) -> str:
        return self._names.words(place).replace("Former ", "former ")

    def _everywhere(self, word: int) -> dict[int, _Uses]:
        """By document."""
        if (found := self._uses.get(word)) is None:
            found, owner = self._uses.setdefault(word, {}), self._names.corpus.spans.document.item
            for name in self._names.holding(word):
                document = owner(name.sentence)
                uses = found.get(document) or found.setdefault(document, _Uses([], [], [], []))
                is_label = name.marks & THING or (name.opening & _PLAIN and not name.marks & PERSON)
                if name.words == 1:
                    kind = uses.titled if name.marks & PERSON else uses.bare
                else:
                    kind = uses.others if is_label or name.last != word else uses.full
                if len(kind) < _MOST_USES or (len(kind) == _MOST_USES and name.first != kind[0].first):
                    kind.append(name)
        return found

    def _used(self, name: Name) -> _Uses:
        return self._everywhere(name.last)[self._names.document(name)]

    def _fuller(self, name: Name) -> Name | None:
        if not self._may_be_person(name):
            return None
        uses, everywhere = self._used(name), self._everywhere(name.last).values()
        if name.words > 1:  # "Suu Kyi"
            return self._sole(name, [each for each in uses.full if each.words > name.words], uses)
        if uses.full:
            earlier = [each for each in uses.full if each < name]  # a later namesake takes nothing from these
            found = self._sole(name, uses.full, uses) or self._sole(name, earlier, uses)
            found = found or self._sole(name, self._in_view(name, uses.full), uses)
        elif first := [each for each in uses.others if each.marks & PERSON and each.first == name.last]:
            # "Premier Lao Wenshu" is called Lao. A bare given name may be anybody's.
            is_surname = not name.traits & t.GIVEN and first[0].before & t.ROLE and first[0] < name
            found = self._sole(name, first, uses) if is_surname else None
        else:
            found = self._elsewhere(name, uses, [each for other in everywhere for each in other.full])
        return found if found and found.marks & PERSON and not self._has_rival(name, found, uses) else None

    def _in_view(self, name: Name, full: list[Name]) -> list[Name]:
        """A report keeps the bare name for its subject, and not for a relative whom it names in passing."""
        everywhere = self._everywhere(name.last).values()
        sources = Counter(first for uses in everywhere for first in {each.first for each in uses.full})
        subject = full[0].first
        return [
            each
            for each in full
            if each.first == subject
            or sources[subject] <= 2 * sources[each.first]
            or each.marks & SPEAKS
            or 0 <= name.sentence - each.sentence <= _IN_VIEW
        ]

    def _elsewhere(self, name: Name, uses: _Uses, full: list[Name]) -> Name | None:
        """Another document's full name, if it has the same title or two agree. Failing that, the title."""
        if titles := {each.title for each in uses.offices}:
            full = [each for each in full if each.title in titles]
        elif len({self._names.document(each) for each in full}) < 2:
            return None
        is_heard = any(each.marks & SPEAKS for each in uses.bare + uses.offices) and not uses.is_a_place
        return self._sole(name, full, uses) or (uses.offices[0] if len(titles) == 1 and is_heard else None)

    def _sole(self, name: Name, people: list[Name], uses: _Uses) -> Name | None:
        """The first introduction, if all who may be meant are one person."""
        has_wife = any(self._names.forms[each.title] == "Mrs" for each in uses.titled)
        if sex := sex_of(name) or t.HE * has_wife:
            people = [each for each in people if sex_of(each) in (sex, 0)]
        if not people or any(_differ(people[0], each) for each in people[1:]):
            return None
        first, own = people[0], self._names.tokens(name)
        tokens = self._names.tokens(first)
        if own not in (tokens[-len(own) :], tokens[: len(own)]):  # "Rusk-led", "Rusk-Vane"
            return None
        if has_wife and not sex_of(first) and not (sex == t.SHE and not uses.bare):
            return None
        return first if sex == t.SHE or not self._may_be_another(name, people, uses) else None

    def _may_be_another(self, name: Name, people: list[Name], uses: _Uses) -> bool:
        """Whether the one full name may be the wife's or son's of somebody too famous to be introduced."""
        first, names = people[0], self._names
        if len({names.tokens(each)[1] for each in people if each.words > 2}) > 1:
            return True  # only an initial tells them apart
        if first.before & t.AND and names.around(first, 2, 0)[0] & t.GIVEN:
            return True  # "Tom and Ann Lee"
        if uses.offices:  # "Gov. Tom Rusk" is not "President Rusk"
            namesakes = (each for other in self._everywhere(name.last).values() for each in other.full)
            held = [each.title for each in namesakes if each.first == first.first] + [first.title]
            held += [form for form in names.tokens(first, 2, _TO_KIN) if names.traits[form] & t.SMALL]
            stems = {names.forms[form][:3].lower() for form in held}
            if any(names.forms[each.title][:3].lower() not in stems for each in uses.offices):
                return True
        if not any(each < first for each in uses.bare[:1] + uses.titled[:1]):
            return False
        is_far = first in uses.full and abs(name.sentence - first.sentence) > _PAGES
        return is_far or any(each & t.KIN for each in names.around(first, _TO_KIN, _TO_KIN))

    def _may_be_person(self, name: Name) -> bool:
        """Whether this use of a person's name may be of the person."""
        before, after = name.before, name.after
        if name.marks & PERSON and name.title != NONE:
            return True
        if before & (t.ARTICLE | t.JOINT | t.NAMESAKE) or after & (t.JOINT | t.HYPHEN) == t.JOINT:
            return False
        if after & t.THING and after & t.SMALL:  # "Okonjo street"
            return False
        if before & t.QUOTE:  # a nickname comes before it, or it is the title of a show
            traits = self._names.around(name, 2, 2)
            is_closed = after & t.QUOTE or (not after & t.SMALL and traits[-1] & t.QUOTE)
            if (name.start > 1 and traits[0] & t.CAPITAL) or (is_closed and not traits[-1] & t.SMALL):
                return False
        if name.traits & t.PLACE:
            return bool(name.marks & SPEAKS and self._used(name).full) and not self._used(name).is_a_place
        if before & t.LOCATIVE:
            return bool(after & t.APOSTROPHE)
        may_be_a_word = name.traits & (t.COMMON | t.ROLE) and not before & (t.SMALL | t.COMMA)
        return not may_be_a_word or bool(after & (t.APOSTROPHE | t.VERB) or name.marks & SPEAKS)

    def _has_rival(self, name: Name, bearer: Name, uses: _Uses) -> bool:
        """Whether a firm or a place has the name too. Only a firm can speak."""
        return any(
            other.marks & THING
            and not name.marks & (PERSON if other.traits & t.FIRM else PERSON | SPEAKS)
            and self._names.forms[other.last] not in ("Administration", "House")
            and (bearer.first == name.last or bearer.first not in self._names.tokens(other))
            for other in uses.others
        )

    def _edit(self, sentence: Sentence, name: Name, bearer: Name) -> Edit | None:
        names, text = self._names, sentence.source.text
        (_, start, end), whole = names.place(name), names.place(bearer)
        if _IN_A_TITLE.match(text, end):
            return None
        if bearer.last != name.last:  # "Lao [Wenshu]"
            rest = names.words(whole._replace(start=whole.start + end - start))
            return None if text.startswith(("' ", "’ "), end) else Edit(end, end, "name", rest, whole)
        is_after_a_noun = name.before & (t.SMALL | t.STOP | t.VERB) == t.SMALL  # "his rival Okonjo"
        is_described = is_after_a_noun or name.before & t.ROLE or text.startswith(_APPOSED, end)
        full = self.in_full(bearer, sentence.document, not (is_described or bearer.after & t.SUFFIX))
        if full.start < whole.start and bearer.words > 1 and is_quoted(sentence.source, start, end):
            full = whole
        words, own = self.worded(full), names.words(names.place(name))
        if bearer.after & t.SUFFIX:  # without its "Jr." it would be the father's
            return glossed(text, end, "name", words, full)
        if not words.endswith(f" {own}") or (bearer.words == 1 and name.title != NONE):
            return None
        words = words[0].upper() + words[1:] if start == sentence.start else words
        return Edit(start, start, "name", words.removesuffix(f" {own}"), full)


def _differ(one: Name, other: Name) -> bool:
    return (one.first, one.last, one.after & t.SUFFIX) != (other.first, other.last, other.after & t.SUFFIX)
