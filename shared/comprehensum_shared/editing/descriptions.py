"""Which body "the company" or "the agency" is: the only one of its kind in the last few sentences."""

import re

from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing import traits as t
from comprehensum_shared.editing.edit import Place, Sentence
from comprehensum_shared.editing.mention import Mention, glossed
from comprehensum_shared.editing.name_scan import PERSON, SHORT, SPEAKS, Name
from comprehensum_shared.editing.names import Names
from comprehensum_shared.editing.quotations import is_quoted
from comprehensum_shared.text.english import word_set

_NOUNS = (
    "association bank board commission committee council court department ministry party union university"
)
_KINDS = {noun: frozenset({noun}) for noun in _NOUNS.split()} | {
    "company": known.FIRMS,
    "firm": known.FIRMS,
    "airline": word_set("airlines airways"),
    "agency": word_set("agency administration bureau service"),
}
"""For each noun, the words that show it in a name."""
_DESCRIPTION = re.compile(
    rf"he (?<=\b[Tt]he )({'|'.join(_KINDS)})"
    r"(?=['’]s|\.|\s(?:[a-z]+ed|said|says|told|is|was|has|had|will|would|could|did|also|made|took)\b)"
)
_BEFORE_A_FIRM = word_set("company maker giant firm retailer")
_AFTER_A_FIRM = word_set("shares stock CEO")
_LINKED = re.compile(r" (?:of|for|on|and|&) (?:the )?[A-Z]")
_LINKS_BEFORE = re.compile(r"(?:[A-Z]\w*,? (?:of|for|on|and|&) (?:the )?|state |[A-Z] |[-/])$")
_REACH, _MOST_USES = 6, 200


class Descriptions:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._firms: dict[int, Name | None] = {}

    def of(self, sentence: Sentence) -> list[Mention]:
        if not (found := _DESCRIPTION.search(sentence.text)):
            return []
        noun, end = found[1], sentence.start + found.end()
        if not (body := self._body(sentence.number, noun)) or body.sentence == sentence.number:
            return []
        place, text, edit = self._in_full(body, noun), sentence.source.text, None
        if place and not is_quoted(sentence.source, end - 1, end):
            owns = text.startswith(("'s", "’s"), end)
            edit = glossed(text, end, "referent", self._names.words(place), place, owns)
        return [Mention(self._names.entity(self._fullest(body, noun) or body), "description", edit)]

    def _body(self, sentence: int, noun: str) -> Name | None:
        """The nearest mention of it. A name that acts, and is of no known kind, could be the one meant."""
        names, found = self._names, list[Name]()
        for number in (sentence, *names.before(sentence, _REACH)):
            scene = [name for name in names.of(number) if name.words]
            bodies = [name for name in scene if self._fullest(name, noun)]
            if not found:
                text = Sentence.of(names.corpus, number).text
                if text.count(f" {noun}") > text.count(f"he {noun}") + len(bodies) * (f"{noun} " in text):
                    return None  # "a rival company"
                if any(name not in bodies and _is_stranger(name) for name in scene):
                    return None
            found += bodies
            if bodies and number == sentence:
                return bodies[0]
        is_alone = len({name.first for name in found}) == 1
        return found[0] if is_alone and not self._comes_second(found[0], noun) else None

    def _comes_second(self, body: Name, noun: str) -> bool:
        """Whether its document first names it after "the company", or after a name that could be that."""
        names = self._names
        first = next(
            each for each in names.holding(body.first) if names.document(each) == names.document(body)
        )
        if (
            f"the {noun} "
            in names.corpus.text(first.sentence).lower().partition(names.forms[body.first].lower())[0]
        ):
            return True
        for number in names.before(first.sentence, _REACH):
            described = _DESCRIPTION.search(names.corpus.text(number))
            if described and described[1] == noun:
                return True
            if _KINDS[noun] is known.FIRMS and any(
                name.words and _is_stranger(name) for name in names.of(number)
            ):
                return True
        return False

    def _fullest(self, name: Name, noun: str) -> Name | None:
        """The use of this name that shows it to be of this kind, as "Tessel Inc." and "Tessel shares" do."""
        names, marks = self._names, _KINDS[noun]
        if name.marks & PERSON or (name.words == 1 and name.traits & (t.PLACE | t.THING)):
            return None
        if name.words > 1 and names.forms[name.last].lower() in marks:
            return name
        if marks is not known.FIRMS or name.opening & (t.PLACE | t.THING) or name.first < 0:
            return None
        if name.first not in self._firms:
            uses = (each for each in names.holding(name.first)[:_MOST_USES] if each.first == name.first)
            self._firms[name.first] = next(filter(self._shows_a_firm, uses), None)
        firm = self._firms[name.first]
        return firm if firm and name.last in names.tokens(firm) else None

    def _shows_a_firm(self, name: Name) -> bool:
        if name.words > 1 and name.traits & t.FIRM:
            return True
        forms, tokens = self._names.forms, self._names.tokens(name, 1, 1)
        before, after = forms[tokens[0]], forms[tokens[-1]]
        return not name.traits & t.COMMON and (before in _BEFORE_A_FIRM or after in _AFTER_A_FIRM)

    def _in_full(self, body: Name, noun: str) -> Place | None:
        """Without "Inc.". None for part of a longer name, as in "the state Supreme Court"."""
        names, full = self._names, self._fullest(body, noun) or body
        place = names.place(full)
        text = names.corpus.documents[place.document].text
        start, end = place.start, place.end
        if _LINKED.match(text, end) or _LINKS_BEFORE.search(text, max(start - 30, 0), start):
            return None
        is_legal = names.forms[full.last].lower() in known.LEGAL_FORMS
        return names.place(full._replace(stop=full.stop - 1)) if is_legal else place


def _is_stranger(name: Name) -> bool:
    is_known = name.marks & (PERSON | SHORT) or name.traits & (t.PLACE | t.THING | t.ROLE)
    return not is_known and bool(name.marks & SPEAKS or name.after & (t.VERB | t.APOSTROPHE))
