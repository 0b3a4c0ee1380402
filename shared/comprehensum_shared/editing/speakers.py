"""Whose "I" or "we" it is: a transcript's speaker, a paper's authors, or the firm that defines the word."""

import re
from collections.abc import Sequence
from functools import cached_property

from comprehensum_shared.arrays import Flags
from comprehensum_shared.discourse.self_reference import refers_to_own_paper
from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.edit import Place, Sentence
from comprehensum_shared.editing.mention import Mention, glossed, word_before
from comprehensum_shared.editing.quotations import is_quoted
from comprehensum_shared.text.corpus import Corpus

_FIRST_PERSON = re.compile(r"[IWwOoMm](?<![\w/-].)(?:(?<=I)|(?<=[Ww])e|(?<=[Oo])ur|(?<=[Mm])y)(?=[\s'’])")
_ANYONE = re.compile(r"\s(?:can|cannot|could|may|might|must|should|would|need|all|know|see|understanding)\b")
_DEFINED = re.compile(
    r"""we(?<=["“]we),?["”][^.]{0,120}?\b(?:refers? to|means?|includes?)\s"""
    r"([A-Z][\w.&-]*\w(?:\s[A-Z][\w&-]*){0,4})"
)
_FRONT, _AUDIT = 100_000, 3000


class Speakers:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._firms: dict[int, Place | None] = {}

    def of(self, sentence: Sentence) -> list[Mention]:
        _, number, document, start, end, _ = sentence
        text = document.text
        if not (document.turns or document.authors or self._firm(number)):
            return []
        found = [word for word in _FIRST_PERSON.finditer(text, start, end) if _is_pronoun(text, word, start)]
        singular = [word for word in found if word[0].lower() in ("i", "my")]
        found = (singular or found) if document.turns else [word for word in found if word not in singular]
        if not found or is_quoted(document, *found[0].span()):
            return []
        word, support = found[0], None
        if document.turns:
            whose = (document.turn_at(word.start()).speaker or "").partition(" | ")[0]
        elif support := self._firm(number):
            if text.find("ur audit", max(start - _AUDIT, 0), end + _AUDIT) >= 0:
                return []  # the auditors' letter has a "we" of its own
            whose = document.collapsed(support.start, support.end)
        elif self._of_own_paper[sentence.number] and not _ANYONE.match(text, word.end()):
            whose = cited_as(document.authors)
        else:
            return []
        if not whose:
            return []
        if document.turns and not singular:  # "we [Lee] will ship it" would give Lee the job
            edit = glossed(text, word.end(), "speaker", f"{whose} speaking", None)
        else:
            edit = glossed(text, word.end(), "speaker", whose, support, word[0].lower() in ("my", "our"))
        return [Mention(whose.lower(), "speaker", edit)]

    @cached_property
    def _of_own_paper(self) -> Flags:
        return refers_to_own_paper(self._corpus)

    def _firm(self, number: int) -> Place | None:
        if number not in self._firms:
            text = self._corpus.documents[number].text
            found = _DEFINED.search(text, 0, _FRONT)
            self._firms[number] = Place(number, *found.span(1)) if found else None
        return self._firms[number]


def cited_as(authors: Sequence[str]) -> str:
    """As in "Lee", "Lee and Okonjo" or "Lee et al."."""
    surnames = [_surname(author) for author in authors[:3] if author.strip(" ,")]
    return f"{surnames[0]} et al." if len(surnames) > 2 else " and ".join(surnames)


def _surname(author: str) -> str:
    words = [
        word
        for word in author.strip(" ,").partition(",")[0].split()
        if word.rstrip(".") not in known.SUFFIXES
    ]
    if "," in author or not words or not known.THINGS.isdisjoint(map(str.lower, words)):
        return " ".join(words)
    if len(words) > 1 and words[-1].isupper() and len(words[-1]) < 3:  # "Lee JK"
        return " ".join(words[:-1])
    first = next((at for at, word in enumerate(words) if at and word.lower() in known.PARTICLES), -1)
    return " ".join(words[first:])


def _is_pronoun(text: str, word: re.Match[str], sentence_start: int) -> bool:
    """Not the "I" of "Phase I", nor that of the filler "I mean"."""
    before = word_before(text, word.start()) if word.start() > sentence_start else ""
    is_label = (
        word[0][0].isupper() and before.istitle() and before.isalpha() and before.lower() not in known.OPENERS
    )
    return not is_label and not text.startswith("I mean", word.start())
