"""Which body "the company" or "the agency" is: the only one of its kind in the last few sentences."""

import re
from collections.abc import Collection
from itertools import pairwise

from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.edit import Place
from comprehensum_shared.editing.introductions import SPEAKS, near, word_before
from comprehensum_shared.editing.mention import Mention, glossed
from comprehensum_shared.editing.naming import Naming, Reading
from comprehensum_shared.editing.quotations import is_quoted
from comprehensum_shared.editing.surnames import ACTS
from comprehensum_shared.text.corpus import Corpus

_KINDS = {
    noun: frozenset({noun})
    for noun in """association bank board commission committee council court department foundation
    institute ministry organization party tribunal union university""".split()  # noqa: SIM905
} | {
    "company": known.FIRMS,
    "firm": known.FIRMS,
    "airline": frozenset({"airlines", "airways"}),
    "agency": frozenset({"agency", "administration", "bureau", "service"}),
    "group": frozenset({"group", "association", "coalition", "front", "movement", "society"}),
}
"""For each noun, the words that show it in a name."""
_ANY_KIND = ("company", "firm", "group", "agency")
"""A name need not show that it is one of these."""
_DESCRIPTION = re.compile(rf"he (?<=\b[Tt]he )({'|'.join(_KINDS)})\b")
_AFTER_A_FIRM = re.compile(
    r"(?:['’]s?)?,? (?:Corp|Inc|Ltd|Co\b|CEO|[Cc]hief [Ee]xecutive|(executives|shares|stock))\b"
)
_BEFORE_A_FIRM = ("company ", "maker ", "giant ", "firm ", "retailer ")
_LINKED = re.compile(r" (?:of|for|on|and|&) (?:the )?[A-Z]")
_LINKS_BEFORE = re.compile(r"[A-Z]\w*,? (?:of|for|on|and|&) (?:the )?$")
_REACH, _LEAD, _USES = 4, 200, 40


class Descriptions:
    def __init__(self, corpus: Corpus, naming: Naming) -> None:
        self._corpus, self._naming = corpus, naming

    def of(self, sentence: int) -> list[Mention]:
        reading = self._naming.read(sentence)
        text, found = reading.text, _DESCRIPTION.search(reading.text, reading.start, reading.end)
        if not found:
            return []
        start, end, noun = found.start() - 1, found.end(), found[1]
        if not (ACTS.match(text, end) or SPEAKS.match(text, end) or text.startswith(".", end)):
            return []
        if self._bodies(reading, noun):
            return []
        if _has_stranger(reading._replace(end=start), noun) or not (body := self._body(sentence, noun)):
            return []
        entity, place = body
        if is_quoted(self._corpus.documents[reading.document], start, end):
            return [Mention(start, end, entity, "description")]
        words, owns = self._naming.introductions.words(place), text.startswith(("'s", "’s"), end)
        return [
            Mention(start, end, entity, "description", glossed(text, end, "referent", words, place, owns))
        ]

    def _body(self, sentence: int, noun: str) -> tuple[str, Place] | None:
        found: dict[str, Place] = {}
        is_unbroken = True
        for earlier in self._naming.before(sentence, _REACH):
            scene = self._naming.read(earlier)
            bodies = self._bodies(scene, noun)
            if not found and _has_stranger(scene, noun, {start for start, _, _ in bodies}):
                return None
            for _, entity, place in bodies:
                found.setdefault(entity, place)
            if bodies and noun in _ANY_KIND:
                start, entity, _ = bodies[0]
                is_topic = is_unbroken and entity.split()[0] in scene.text[:_LEAD].lower()
                if not (is_topic or scene.opens_with(start) or noun == "agency"):
                    return None
                break
            is_unbroken &= scene.text.find(f"he {noun}", scene.start, scene.end) >= 0
        if len(found) != 1:
            return None
        entity, place = found.popitem()
        text = self._corpus.documents[place.document].text
        if _LINKED.match(text, place.end) or _LINKS_BEFORE.search(
            text, max(place.start - 30, 0), place.start
        ):
            return None  # part of a longer name
        if f"state {text[place.start : place.end]}" in near(text, place.start):
            return None  # alone, it would be the nation's
        return entity, place

    def _bodies(self, scene: Reading, noun: str) -> list[tuple[int, str, Place]]:
        """(start, entity, fullest form) of each that the noun could mean."""
        marks, text, bodies = _KINDS[noun], scene.text, []
        for mention, bearer, is_person in scene.named:
            if bearer and not is_person:
                words = [word.lower() for word in bearer.name.words]
                if not marks.isdisjoint(words) or word_before(text, mention.start) == noun:
                    place = bearer.place
                    if words[-1] in known.LEGAL_FORMS:
                        source = self._corpus.documents[place.document].text[place.start : place.end]
                        place = place._replace(end=place.start + len(source.rsplit(None, 1)[0].rstrip(" &")))
                    bodies.append((mention.start, mention.entity, place))
        for start, end in scene.others if noun in _ANY_KIND else ():
            name = text[start:end]
            if (
                name not in known.PLACES
                and name.lower() not in known.QUALIFIERS
                and self._is_called(scene, name, noun)
            ):
                bodies.append((start, name.lower(), Place(scene.document, start, end)))
        return sorted(bodies)

    def _is_called(self, scene: Reading, name: str, noun: str) -> bool:
        """Whether a use of this name shows its kind, as "the carmaker Tessel" and "Tessel shares" do."""
        is_firm, is_everyday = _KINDS[noun] is known.FIRMS, name.lower() in self._naming.introductions.forms
        others = self._naming.introductions.others(scene.document, name) if is_firm else []
        for text in (
            near(scene.text, scene.start),
            *(near(self._corpus.documents[at].text, 0) for at in others),
        ):
            for before, after in pairwise(text.split(name, _USES)):
                if before.endswith(_BEFORE_A_FIRM if is_firm else f" {noun} ") and after[:1] in " ,.'’":
                    return True
                cue = _AFTER_A_FIRM.match(after) if is_firm else None
                if cue and not (cue[1] and is_everyday) and not word_before(before, len(before)).istitle():
                    return True
        return False


def _has_stranger(scene: Reading, noun: str, bodies: Collection[int] = ()) -> bool:
    """Whether it brings in a body of unknown kind or name, which could be the one meant."""
    text = scene.text
    at = text.find(noun, scene.start, scene.end)
    if at >= 0 and word_before(text, at).lower() != "the" and at + len(noun) + 1 not in bodies:
        return True
    unknown = scene.others + [
        mention[:2]
        for mention, bearer, is_person in scene.named
        if bearer and not is_person and (bearer.name.kind == "unknown" or noun in ("group", "agency"))
    ]
    return any(
        start not in bodies
        and text[start:end] not in known.PLACES
        and (ACTS.match(text, end) or SPEAKS.match(text, end))
        for start, end in unknown
    )
