"""Whom a pronoun stands for, where it points outside its sentence."""

import re

from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.edit import Edit
from comprehensum_shared.editing.introductions import SPEAKS, word_before
from comprehensum_shared.editing.mention import Mention
from comprehensum_shared.editing.quotations import quoted_spans
from comprehensum_shared.editing.short_names import Names
from comprehensum_shared.text.corpus import Corpus

_PRONOUN = re.compile(r"\b(?:[Hh](?:e|is|im|er)|[Ss]he)\b")


class Referents:
    def __init__(self, corpus: Corpus, names: Names) -> None:
        self._corpus, self._names = corpus, names

    def of(self, sentence: int) -> list[Mention]:
        document, text, start, end, named, _ = self._names.read(sentence)
        pronoun = _PRONOUN.search(text, start, end)
        if not pronoun or any(n.is_person and n.mention.start < pronoun.start() for n in named):
            return []
        if not known.PERSON_NOUNS.isdisjoint(text[start : pronoun.start()].split()):
            return []
        unknown = [Mention(*pronoun.span(), "", "pronoun")]
        quoted = quoted_spans(self._corpus.documents[document], start, end)
        if any(a <= pronoun.start() < b for a, b in quoted) or not self._corpus.position[sentence]:
            return unknown
        people = [n for n in self._names.read(sentence - 1).named if n.is_person]
        if len(people) != 1 or not (bearer := people[0].bearer) or pronoun[0].lower() not in ("he", "she"):
            return unknown
        mention = people[0].mention
        if not (SPEAKS.match(text, mention.end) or word_before(text, mention.start) in known.SAYING):
            return unknown
        if bearer.name.sex not in ("", pronoun[0].lower()) or not SPEAKS.match(text, pronoun.end()):
            return unknown
        place = self._names.with_role(bearer)
        edit = Edit(pronoun.end(), pronoun.end(), "referent", self._names.words(place), place)
        return [Mention(*pronoun.span(), bearer.entity, "pronoun", edit)]
