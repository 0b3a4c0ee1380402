"""Terms as people write them: "flood-plain" and "Greta Lind", never "000" or "al 2003"."""

import re
from collections.abc import Iterable
from itertools import islice

from comprehensum_shared.text.corpus import Corpus

_MOST_TRIED, _MOST_TOKENS = 80, 5
_JOINERS = frozenset("-‐‑.&_+")
_NO_WORD = re.compile(r"(?:^| )(?:\d[^ A-Z]*|\S|[a-z](?:\.[a-z])+|et|al)(?= |$)")
_NEGATED = re.compile(r"['’]t\b")
_CITED = re.compile(r" et\.? al\b|(?:,? (?:and|&) \S+?)?,? ?[(\[]?(?:19|20)\d\d[a-z]?[);\]]")
_INITIALS = re.compile(r"\b[A-Z]\.[A-Z]$")


def term_names(corpus: Corpus, ranked: Iterable[tuple[int, int]], most: int) -> tuple[str, ...]:
    """The first of these (term, a sentence that holds it) that make whole phrases. No two share a word."""
    terms, names, used = corpus.terms, list[str](), set[int]()
    read: dict[int, _Words] = {}
    for term, sentence in islice(ranked, _MOST_TRIED):
        stems = [terms.left.item(term), terms.right.item(term)][: 1 if term < terms.stems else 2]
        # Two words that meet only once are no phrase.
        if not used.isdisjoint(stems) or (stems[1:] and corpus.term_holders.item(term) < 2):
            continue
        words = read.get(sentence) or read.setdefault(sentence, _Words(corpus, sentence))
        name, held = words.phrase(stems)
        if name and used.isdisjoint(held):
            used.update(held)
            names.append(name)
            if len(names) == most:
                break
    return tuple(names)


class _Words:
    """A sentence's tokens, less its punctuation. A token ends at any mark, so "e-mail" is two."""

    def __init__(self, corpus: Corpus, sentence: int) -> None:
        text, ids, vocabulary = corpus.text(sentence), corpus.tokens.of(sentence), corpus.vocabulary
        self._text, self._is_stop, end = text, vocabulary.is_stop, 0
        self._stems, self._spans = list[int](), list[tuple[int, int]]()
        for form, stem in zip(ids.tolist(), vocabulary.stem_of.take(ids).tolist(), strict=True):
            if stem >= 0:
                start = text.find(token := vocabulary.forms[form], end)
                self._stems.append(stem)
                self._spans.append((start, end := start + len(token)))

    def phrase(self, stems: list[int]) -> tuple[str, list[int]]:
        """The whole words, or the whole name, in which these stems stand, and all their stems."""
        first = self._stems.index(stems[0])
        while self._stems[first : first + len(stems)] != stems:
            first = self._stems.index(stems[0], first + 1)
        last = first + len(stems) - 1
        start, stop = self._widened(first, last, to_names=True)
        if stop - start >= _MOST_TOKENS:  # a line in capitals, or a title
            start, stop = self._widened(first, last, to_names=False)
        if first < last and not self._goes_on(first, to_names=True):
            # Nor is the end of a name a phrase with the verb after it.
            is_cut = (start, stop) != self._widened(first, last, to_names=False)
            if is_cut or self._gap(first) not in ("", " "):
                return "", []
        text, end = self._text, self._spans[stop][1]
        name = text[self._spans[start][0] : end]
        is_cited = self._is_name(stop) and _CITED.match(text, end)
        if is_cited or stop - start >= _MOST_TOKENS or _NEGATED.match(text, end) or _NO_WORD.search(name):
            return "", []
        return name + "." * bool(_INITIALS.search(name)), self._stems[start : stop + 1]

    def _widened(self, first: int, last: int, *, to_names: bool) -> tuple[int, int]:
        while first and self._goes_on(first - 1, to_names=to_names):
            first -= 1
        while last + 1 < len(self._spans) and self._goes_on(last, to_names=to_names):
            last += 1
        return first, last

    def _goes_on(self, at: int, *, to_names: bool) -> bool:
        """Whether the next token belongs to the same word, or to the same name."""
        if (gap := self._gap(at)) == " ":
            return to_names and self._is_name(at) and self._is_name(at + 1)
        before, after = self._text[self._spans[at][1] - 1], self._text[self._spans[at + 1][0]]
        if gap in ("'", "’"):
            return (
                before.isupper() and after.isupper() and self._spans[at + 1][1] - self._spans[at + 1][0] > 1
            )
        return gap in _JOINERS or (gap in (",", ":", "/") and before.isdigit() and after.isdigit())

    def _gap(self, at: int) -> str:
        return self._text[self._spans[at][1] : self._spans[at + 1][0]]

    def _is_name(self, at: int) -> bool:
        return self._text[self._spans[at][0]].isupper() and not self._is_stop[self._stems[at]]
