"""Figures that a series of updates gives again in the same words, wherever in the text they stand."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from comprehensum_shared.signals.figures.roles import LAST_CONTENT, Forms, Role
from comprehensum_shared.signals.figures.statements import LEAD, NONE, PLANNED, STANDS, Statement
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import word_set

_MOST_STATEMENTS, _MOST_COMPARED = 200, 3
_MOST_ADDED = 2  # words
_OPENS = word_set("that and but while ; said says say")
_CLOSES = frozenset({Role.COMMA, Role.CLAUSE, Role.AND, Role.SAYING, Role.FROM, Role.PART})
_VERBS = frozenset({Role.PERFECT, Role.FUTURE, Role.PARTICIPLE, Role.MOVE, Role.FALL})
_EMPTY = word_set("company firm date latest current overall")
_POINTS_BACK = word_set("it its he his she her they their that those these")
_OF_A_DAY = word_set("this today yesterday overnight")


class _Clause(NamedTuple):
    """Words are senses. A number that labels, as in "Phase 2", counts as a name."""

    figure: Statement
    words: set[int]
    narrowing: set[int]
    """Names, places and modifiers: the words that pick out one thing among several."""
    names: set[int]
    """Of the whole sentence."""
    is_personal: bool


class _Opening(NamedTuple):
    """A source's first sentences, which say what it is about."""

    words: set[int]
    names: set[int]
    """Failing any, the words that open a sentence, which may be names."""
    authors: Sequence[str]

    def goes_with(self, other: "_Opening", is_personal: bool) -> bool:
        """One source's "we" is another's only on good evidence."""
        if is_personal and self.authors != other.authors:
            return False
        if is_personal or (self.names and other.names):
            return bool(self.names & other.words or other.names & self.words)
        return bool(self.words & other.words)


class Updates:
    def __init__(self, corpus: Corpus, forms: Forms) -> None:
        self._corpus, self._forms = corpus, forms
        self._openings: dict[int, _Opening] = {}

    def among(self, statements: list[Statement]) -> Iterator[list[Statement]]:
        """Each series of values in statements of one kind. A source gives a series one value at most."""
        standing = {each.detail for each in statements if each.marks & STANDS}
        dated = [each for each in statements if each.date and each.detail in standing]
        if len({each.date for each in dated}) < 2 or len({each.high for each in dated}) < 2:
            return
        dated = sorted(dated, key=attrgetter("date"))[-_MOST_STATEMENTS:]
        found: list[list[_Clause]] = []
        for _, own in groupby(dated, attrgetter("document")):
            self._extend(found, [clause for each in own if (clause := self._clause(each))])
        for series in found:
            if len({each.figure.high for each in series}) > 1:
                yield [each.figure for each in series]

    def _extend(self, found: list[list[_Clause]], clauses: list[_Clause]) -> None:
        """Add one source's clauses, the closest in wording first. Two values in one wording are in doubt."""
        values = {(frozenset(each.words), each.figure.high) for each in clauses}
        left = {
            at: each
            for at, each in enumerate(clauses)
            if sum(each.words == words for words, _ in values) == 1
        }
        pairs = [
            (len(old.words ^ new.words), -old.figure.sentence, at, number)
            for at, new in left.items()
            for number, series in enumerate(found)
            for old in series[-_MOST_COMPARED:]
            if self._restates(old, new)
        ]
        for *_, at, number in sorted(pairs):
            if at in left and found[number][-1].figure.document != left[at].figure.document:
                found[number].append(left.pop(at))
        found.extend([each] for each in left.values())

    def _restates(self, old: _Clause, new: _Clause) -> bool:
        """One clause may say more than the other, if both give a standing figure and it narrows nothing."""
        short, long = (old, new) if len(old.words) < len(new.words) else (new, old)
        if not short.words <= long.words or (old.figure.marks ^ new.figure.marks) & PLANNED:
            return False
        added = long.words - short.words
        marks = old.figure.marks & new.figure.marks if added else old.figure.marks | new.figure.marks
        if not marks & STANDS or long.figure.detail in added or len(added) > _MOST_ADDED:
            return False
        ours, theirs = self._opening(old.figure.document), self._opening(new.figure.document)
        is_of_another = old.names - new.names and new.names - old.names
        return (
            ours.goes_with(theirs, old.is_personal or new.is_personal)
            and not is_of_another
            and added & long.narrowing <= ours.words & theirs.words
        )

    def _opening(self, document: int) -> _Opening:
        if document not in self._openings:
            corpus, forms = self._corpus, self._forms
            first, last = corpus.document_bounds[document : document + 2]
            bounds = corpus.tokens.bounds[first : min(first + LEAD, last) + 1]
            words, inner, initial = set[int](), set[int](), set[int]()
            for at, form in enumerate(corpus.tokens.ids[bounds[0] : bounds[-1]].tolist(), bounds.item(0)):
                if forms.role[form] <= LAST_CONTENT:
                    words.add(sense := forms.sense.item(form))
                    if forms.is_capital[form]:
                        (initial if at in bounds else inner).add(sense)
            self._openings[document] = _Opening(words, inner or initial, corpus.documents[document].authors)
        return self._openings[document]

    def _clause(self, figure: Statement) -> _Clause | None:
        """None for a figure of one day or period, or of a thing that only an earlier sentence names."""
        ids, forms, lowered = (
            self._corpus.tokens.of(figure.sentence),
            self._forms,
            self._corpus.vocabulary.lowered,
        )
        roles, words = forms.role[ids].tolist(), [lowered[each] for each in ids.tolist()]
        start = next((at for at in range(figure.start, 0, -1) if _opens_a_clause(roles, words, at)), 0)
        stop = next((at for at in range(figure.stop, len(ids)) if roles[at] in _CLOSES), len(ids))
        if words[0] in _POINTS_BACK or _is_of_a_time(roles[start:stop], words[start:stop], figure):
            return None
        senses, capitals = forms.sense[ids].tolist(), forms.is_capital[ids].tolist()
        found, narrows = _Clause(figure, set(), set(), set(), Role.OWN in roles), words[start] in ("a", "an")
        for at, role in enumerate(roles):
            is_inside = start <= at < stop
            if role <= LAST_CONTENT and words[at] not in _EMPTY:
                sense, is_name = senses[at], capitals[at] and (at or not role)
            elif _is_label(roles, capitals, at) and not figure.start <= at < figure.stop:
                sense, is_name = NONE - 1 - int(ids[at]), True
            else:
                narrows |= is_inside and (role == Role.PLACING or words[at] in ("at", "for", "of", "on"))
                continue
            if is_name:
                found.names.add(sense)
            if is_inside:
                found.words.add(sense)
                if narrows or is_name or min(roles[at + 1 : at + 2], default=Role.MARK) <= Role.FATE:
                    found.narrowing.add(sense)
        return found


def _opens_a_clause(roles: list[int], words: list[str], at: int) -> bool:
    """Only one with a subject of its own, unlike "a fire that has burned"."""
    return words[at - 1] in _OPENS and roles[at] not in _VERBS and words[at] not in ("is", "was")


def _is_label(roles: list[int], capitals: list[bool], at: int) -> bool:
    follows_a_name = at > 0 and capitals[at - 1] and roles[at - 1] == Role.WORD
    return roles[at] == Role.YEAR or (follows_a_name and (capitals[at] or roles[at] == Role.DIGITS))


def _is_of_a_time(roles: list[int], words: list[str], figure: Statement) -> bool:
    """A day only dates a total so far. Any other figure is that day's own, as a week's is that week's."""
    if Role.PERIOD in roles or Role.DURATION in roles:
        return True
    if Role.MONTH in roles and Role.DIGITS not in roles[max(roles.index(Role.MONTH) - 1, 0) :][:3]:
        return True
    has_day = Role.WEEKDAY in roles or Role.MONTH in roles or not _OF_A_DAY.isdisjoint(words)
    return has_day and not figure.runs and "as of" not in " ".join(words)
