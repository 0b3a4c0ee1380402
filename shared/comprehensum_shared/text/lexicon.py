"""Facts that depend on a form alone, such as its stem, kept from one call to the next.

It needs no lock. A form's row never changes, threads that race write the same values, and a row is marked as
known only once it is written.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Flags, Offsets

Facts = NDArray[Any]
"""One entry a form."""

MOST_FORMS, MOST_CHARACTERS, MOST_BYTES = 1 << 15, 1 << 20, 32 << 20


class _Lexicon:
    def __init__(self) -> None:
        self.rows = defaultdict[str, int](count().__next__)
        self.columns: dict[Hashable, tuple[Flags, Facts]] = {}
        self.characters = 0

    def add_column(self, key: Hashable, rows: Offsets, first: Facts) -> None:
        if sum(facts.nbytes for _, facts in self.columns.copy().values()) > MOST_BYTES:
            self.columns = {}
        known, facts = np.zeros(MOST_FORMS, np.bool_), np.empty((MOST_FORMS, *first.shape[1:]), first.dtype)
        known[rows], facts[rows] = True, first
        self.columns[key] = known, facts


_current = _Lexicon()


def forget() -> None:
    """Entries that were already looked up keep the old lexicon."""
    global _current
    _current = _Lexicon()


class Entries:
    """Where one text's forms stand in the lexicon. Those of a large text are not kept."""

    def __init__(self, forms: list[str]) -> None:
        self._lexicon = lexicon = _current
        self._rows: Offsets | None = None
        if 0 < len(forms) <= MOST_FORMS // 2:
            before = len(lexicon.rows)
            rows = np.fromiter(map(lexicon.rows.__getitem__, forms), np.int64, len(forms))
            if len(lexicon.rows) > before:
                lexicon.characters += sum(len(forms[at]) for at in (rows >= before).nonzero()[0].tolist())
            if rows.max() < MOST_FORMS and lexicon.characters <= MOST_CHARACTERS:
                self._rows = rows
            else:
                forget()

    def recall(self, work: Callable[..., Facts], words: tuple[list[str], ...], *settings: Hashable) -> Facts:
        """`work(*words, *settings)`, run only on the forms that it has not met. Each list goes by form."""
        if (rows := self._rows) is None:
            return work(*words, *settings)
        key = work, *settings
        if (column := self._lexicon.columns.get(key)) is None:
            self._lexicon.add_column(key, rows, fresh := work(*words, *settings))
            return fresh
        known, facts = column
        if len(new := (~known.take(rows)).nonzero()[0]):
            places = new.tolist()
            facts[rows[new]] = work(*([each[at] for at in places] for each in words), *settings)
            known[rows[new]] = True
        return facts.take(rows, axis=0)
