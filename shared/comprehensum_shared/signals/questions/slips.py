"""Misspelt words in a query, as in "Ghandi" and "govenment"."""

from difflib import SequenceMatcher

from comprehensum_shared.arrays import Flags, Floats
from comprehensum_shared.signals.questions.index import Index

_SHORTEST, _LONGEST, _ALIKE = 5, 30, 0.8


def forgive_slips(likeness: Floats, unasked: Flags, index: Index, subjects: list[str]) -> None:
    """A subject that is neither in the input nor a common word is as like a form as their spellings are."""
    vocabulary = index.corpus.vocabulary
    for column in (likeness[~unasked].max(axis=0, initial=0) < 1).nonzero()[0].tolist():
        word = subjects[column]
        if not (_SHORTEST <= len(word) <= _LONGEST and word.isalpha()) or index.space.is_common_word(word):
            continue
        matcher = SequenceMatcher(b=word)
        for row, form in enumerate(vocabulary.lowered):
            if form[:1] == word[0] and abs(len(form) - len(word)) < 2 and vocabulary.is_content[row]:
                matcher.set_seq1(form)
                if matcher.quick_ratio() > _ALIKE and (ratio := matcher.ratio()) > _ALIKE:
                    likeness[row, column] = max(likeness[row, column], ratio)
