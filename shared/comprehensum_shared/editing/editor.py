"""Which edits a sentence gets, in view of what the summary has said before it."""

from collections.abc import Container, Iterable
from operator import itemgetter
from typing import Literal, NamedTuple

from comprehensum_shared.arrays import Flags
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.editing.days import Days
from comprehensum_shared.editing.edit import Edit, Sentence
from comprehensum_shared.editing.headings import Headings, Scope
from comprehensum_shared.editing.mention import Mention
from comprehensum_shared.editing.mentions import Mentions
from comprehensum_shared.editing.omissions import citation_marks, opening_connective
from comprehensum_shared.editing.quotations import quotation_frame

CLEAR, GLOSSED, DANGLES = range(3)
_SPAN = itemgetter(0, 1)


class Revision(NamedTuple):
    edits: tuple[Edit, ...]
    bare_names: int
    """With the rest, what would still puzzle a reader once the edits are made."""
    loose_words: int
    """Pronouns and connectives that lean on the sentence before, which is not there."""
    loose_times: int
    pronoun: int
    """What became of its "he" or "she": CLEAR, GLOSSED or DANGLES."""


class _Notes(NamedTuple):
    """What holds of a sentence wherever it stands."""

    mentions: list[Mention]
    connective: Edit | None
    quotation: Edit | None
    edits: list[Edit]
    loose_times: int


class Editor:
    """One that neither `inserts` nor `omits` still tells what is unclear."""

    def __init__(
        self, discourse: Discourse, *, inserts: bool, omits: bool, superseded: Flags | None = None
    ) -> None:
        corpus = discourse.corpus
        self._corpus, self._inserts, self._omits, self._superseded = corpus, inserts, omits, superseded
        self._mentions, self._days = Mentions(discourse), Days(corpus)
        self._headings = Headings(corpus)
        self._has_one_voice = len(corpus.documents) == 1 and not corpus.documents[0].turns
        self._notes: dict[int, _Notes] = {}
        self._introduced: dict[int, set[str]] = {}

    def revise(self, sentence: int, named: Container[str] = (), previous: int | None = None) -> Revision:
        """`named` are the entities that the reader has met, and `previous` is the sentence read last."""
        mentions, connective, quotation, fixed, loose_times = self._noted(sentence)
        follows = previous == sentence - 1 and self._corpus.position[sentence] > 0
        edits, bare_names, loose_words, pronoun = [*fixed], 0, 0, CLEAR
        if (scope := self._headings.of(sentence)) and scope.entity not in named:
            edits = [*scope.edits] * self._inserts + edits
            bare_names += not self._inserts
        if quotation and not follows and self._inserts:
            edits.append(quotation)
        for mention in mentions:
            if mention.form == "short":
                is_clear = bool(mention.entity) and mention.entity in named
            elif mention.form in ("speaker", "authors") and self._has_one_voice:
                is_clear = mention.entity in named
            elif mention.form == "authors":
                is_clear = mention.entity in named and self._share_a_source(previous, sentence)
            else:
                is_clear = self._is_at_hand(mention, previous, follows)
            if is_clear:
                continue
            if mention.form == "pronoun":
                pronoun = max(pronoun, GLOSSED if mention.edit and self._inserts else DANGLES)
            if mention.edit and self._inserts:
                edits.append(mention.edit)
            else:
                bare_names += mention.form == "short"
                loose_words += mention.form in ("pronoun", "description")
        if connective and not follows:
            edits += [connective] * self._omits
            loose_words += not self._omits
        return Revision(tuple(sorted(edits, key=_SPAN)), bare_names, loose_words, loose_times, pronoun)

    def leans_on(self, sentence: int) -> list[str | int]:
        """The entities, and the sentence, whose having been read may change its revision."""
        notes, scope = self._noted(sentence), self._headings.of(sentence)
        entities = [each.entity for each in notes.mentions] + ([scope.entity] if scope else [])
        return (
            [*entities, sentence - 1]
            if notes.mentions or notes.connective or notes.quotation
            else [*entities]
        )

    def introduces(self, sentence: int) -> list[str]:
        """The entities that a reader knows after it."""
        glossed = [each.entity for each in self._noted(sentence).mentions if each.edit and self._inserts]
        glossed += [scope.entity] if self._inserts and (scope := self._headings.of(sentence)) else []
        glossed += [opened.entity] if (opened := self._headings.opened_by(sentence)) else []
        return [*sorted(self.names(sentence, "full")), *glossed]

    def names(self, sentence: int, form: Literal["full", "short"]) -> set[str]:
        """The entities that it names in this form."""
        if form == "short":
            return {each.entity for each in self._noted(sentence).mentions if each.form == form} - {""}
        if sentence not in self._introduced:
            self._introduced[sentence] = self._mentions.introduced(Sentence.of(self._corpus, sentence))
        return self._introduced[sentence]

    def in_order(self, sentences: Iterable[int]) -> dict[int, tuple[Edit, ...]]:
        sentences, named, previous, edits = list(sentences), set[str](), None, {}
        heading: Scope | None = None
        # Names are slow to find, and matter only while some later sentence leans on one.
        last = max((at for at, each in enumerate(sentences) if self.leans_on(each)), default=0)
        for at, sentence in enumerate(sentences):
            held = self._heading_over(sentence, heading)
            if heading and (not held or held.entity != heading.entity):
                named.discard(heading.entity)
            edits[sentence] = self.revise(sentence, named, previous).edits
            named.update(self.introduces(sentence) if at < last else ())
            if (opened := self._headings.opened_by(sentence)) and held:  # It leads in to an inner list.
                named.discard(held.entity)
            heading = opened or held
            previous = sentence
        return edits

    def may_need_a_frame(self, sentence: int) -> bool:
        return bool(self._headings.of(sentence) or quotation_frame(Sentence.of(self._corpus, sentence)))

    def heading_after(self, sentence: int, shown: Scope | None) -> Scope | None:
        """The heading that holds once this sentence is read, where one was `shown` before it."""
        return self._headings.opened_by(sentence) or self._heading_over(sentence, shown)

    def _heading_over(self, sentence: int, shown: Scope | None) -> Scope | None:
        own = self._headings.of(sentence) if self._inserts else None
        return own or (shown if shown and sentence in shown.within else None)

    def _share_a_source(self, previous: int | None, sentence: int) -> bool:
        owners = self._corpus.spans.document
        return previous is not None and bool(owners[previous] == owners[sentence])

    def _is_at_hand(self, mention: Mention, previous: int | None, follows: bool) -> bool:
        """Whether the sentence before says who "he", "the company" or "we" is."""
        if previous is None or mention.form == "pronoun":
            return follows
        was_named = mention.entity in self.introduces(previous)
        return was_named or (follows and mention.form == "description")

    def _noted(self, number: int) -> _Notes:
        if (notes := self._notes.get(number)) is None:
            sentence, language = Sentence.of(self._corpus, number), self._corpus.language
            days, loose_times = self._days.of(sentence)
            if self._superseded is not None and self._superseded[number]:
                days.insert(0, self._days.as_of(sentence))
            made = [edit for edit in days if (self._inserts if edit.words else self._omits)]
            loose_times += len(days) - len(made)
            made += citation_marks(sentence, language) if self._omits else []
            mentions, connective = self._mentions.unclear(sentence), opening_connective(sentence, language)
            notes = self._notes[number] = _Notes(
                mentions, connective, quotation_frame(sentence), made, loose_times
            )
        return notes
