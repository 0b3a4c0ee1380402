"""Misspelt words in a query, as in "Ghandi" and "govenment"."""

from difflib import SequenceMatcher

from comprehensum_shared.kernels.matching import Likeness
from comprehensum_shared.signals.questions.index import Index

_SHORTEST, _LONGEST, _ALIKE = 5, 30, 0.8


def forgive_slips(likeness: Likeness, index: Index, subjects: list[str]) -> None:
    """A subject that is neither in the input nor a common word is as like a form as their spellings are."""
    vocabulary = index.corpus.vocabulary
    for column, (word, is_found) in enumerate(zip(subjects, likeness.is_found.tolist(), strict=True)):
        if (
            is_found
            or not (_SHORTEST <= len(word) <= _LONGEST and word.isalpha())
            or index.space.is_common_word(word)
        ):
            continue
        matcher = SequenceMatcher(b=word)
        for row, form in enumerate(vocabulary.lowered):
            if form[:1] == word[0] and abs(len(form) - len(word)) < 2 and vocabulary.is_content[row]:
                matcher.set_seq1(form)
                if matcher.quick_ratio() > _ALIKE and (ratio := matcher.ratio()) > _ALIKE:
                    likeness.of_forms[row, column] = max(likeness.of_forms[row, column], ratio)
