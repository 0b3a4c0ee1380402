"""The names in a stretch of the input: by sentence, by word, and in the source's own spelling."""

from collections.abc import Iterator
from functools import partial

from comprehensum_shared.arrays import Offsets
from comprehensum_shared.editing import traits as t
from comprehensum_shared.editing.edit import Place
from comprehensum_shared.editing.name_scan import FIRST, LAST, Name, scan
from comprehensum_shared.text.corpus import Corpus

_as_name = partial(tuple.__new__, Name)  # thrice as fast as `Name._make`


class Names:
    def __init__(self, corpus: Corpus, sentences: range, traits: Offsets) -> None:
        self.corpus, self.sentences, self.traits = corpus, sentences, traits
        self.forms = corpus.vocabulary.forms
        self._rows, self._bounds = scan(corpus.tokens, sentences, traits)
        self._places: dict[Name, Place] = {}

    def of(self, sentence: int) -> list[Name]:
        at = sentence - self.sentences.start
        return list(map(_as_name, self._rows[self._bounds.item(at) : self._bounds.item(at + 1)].tolist()))

    def holding(self, form: int) -> list[Name]:
        """Those whose first or last word this is, in text order."""
        rows = self._rows
        return list(map(_as_name, rows[(rows[:, FIRST] == form) | (rows[:, LAST] == form)].tolist()))

    def document(self, name: Name) -> int:
        return self.corpus.spans.document.item(name.sentence)

    def tokens(self, name: Name, before: int = 0, after: int = 0) -> list[int]:
        """Its forms, with so many more on each side."""
        forms: list[int] = self.corpus.tokens.of(name.sentence).tolist()
        return forms[max(name.start - before, 0) : name.stop + after]

    def around(self, name: Name, before: int, after: int) -> list[int]:
        """The traits of those forms."""
        return self.sentence_traits(name.sentence)[max(name.start - before, 0) : name.stop + after]

    def sentence_traits(self, sentence: int) -> list[int]:
        return list(self.traits.take(self.corpus.tokens.of(sentence)).tolist())

    def place(self, name: Name) -> Place:
        if (place := self._places.get(name)) is None:
            place = self._places[name] = Place(self.document(name), *self.corpus.token_span(*name[:3]))
        return place

    def words(self, place: Place) -> str:
        return self.corpus.documents[place.document].collapsed(place.start, place.end)

    def entity(self, name: Name) -> str:
        """Equal for "Ann Rusk" and "Senator Ann B. Rusk", but not for "Ann Rusk Jr."."""
        suffix = " " + self.forms[self.tokens(name, after=1)[-1]] if name.after & t.SUFFIX else ""
        first = name.first if name.words > 1 or name.title < 0 else name.title
        return f"{self.forms[first]} {self.forms[name.last]}{suffix}".lower()

    def before(self, sentence: int, reach: int) -> Iterator[int]:
        """The nearest earlier sentences, back to a heading or another speaker's turn."""
        spans = self.corpus.spans
        document, start = self.corpus.documents[spans.document[sentence]], spans.start.item(sentence)
        first = max(sentence - min(reach, self.corpus.position.item(sentence)), self.sentences.start)
        for earlier in reversed(range(first, sentence)):
            if document.headings or document.turns:
                at = spans.start.item(earlier)
                if document.heading_at(at) != document.heading_at(start):
                    return
                if document.turn_at(at).speaker != document.turn_at(start).speaker:
                    return
            yield earlier
