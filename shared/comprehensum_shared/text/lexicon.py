"""Facts that depend on a form alone, such as its stem, kept from one call to the next.

Only giving out rows takes a lock. A form's row never changes, threads that race write the same facts, and a
row is marked as known only once it is written.
"""

import os
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Flags, Keys, Offsets
from comprehensum_shared.kernels.intern import Numbering

Facts = NDArray[Any]
"""One entry a form."""

MOST_FORMS, MOST_CHARACTERS, MOST_BYTES = 1 << 15, 1 << 20, 32 << 20


class Spellings(NamedTuple):
    """A text's distinct forms."""

    hashes: Keys
    lines: str
    """Each form, and a newline."""

    def forms(self) -> list[str]:
        return self.lines.split("\n")[:-1]


class _Lexicon:
    def __init__(self) -> None:
        self.numbering, self.lock = Numbering(MOST_FORMS + MOST_FORMS // 2), Lock()
        self.forms = np.full(MOST_FORMS + MOST_FORMS // 2, "", object)  # with room for the text that fills it
        self.columns: dict[Hashable, tuple[Flags, Facts]] = {}
        self.characters = 0

    def enter(self, spellings: Spellings) -> tuple[Offsets, list[str]] | None:
        """Their rows and the forms. None if it is full, or holds another form under one of these hashes."""
        with self.lock:
            if self.numbering.count > MOST_FORMS:
                return None
            numbers, new = self.numbering.add(spellings.hashes)
            rows = numbers.astype(np.int64)
            if len(new):
                added = np.array(spellings.forms(), object)[new]
                self.forms[rows[new]] = added
                self.characters += sum(map(len, added))
        forms = self.forms.take(rows).tolist()
        has_room = self.numbering.count <= MOST_FORMS and self.characters <= MOST_CHARACTERS
        return (rows, forms) if has_room and "\n".join(forms) == spellings.lines[:-1] else None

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


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=forget)  # another thread may have held the lock


class Entries:
    """One text's forms, and where they stand in the lexicon. Those of a large text are not kept."""

    def __init__(self, spellings: Spellings) -> None:
        self._lexicon, found = _current, None
        if 0 < len(spellings.hashes) <= MOST_FORMS // 2 and not (found := self._lexicon.enter(spellings)):
            forget()
        self._rows = found[0] if found else None
        self.forms = found[1] if found else spellings.forms()

    def recall(self, work: Callable[..., Facts], words: tuple[list[str], ...], *settings: Hashable) -> Facts:
        """`work(*words, *settings)`, run only on the forms that it has not met. Each list goes by form."""
        if (rows := self._rows) is None:
            return work(*words, *settings)
        key = work, *settings
        if (column := self._lexicon.columns.get(key)) is None:
            self._lexicon.add_column(key, rows, fresh := work(*words, *settings))
            return fresh
        known, facts = column
        if np.count_nonzero(met := known.take(rows)) < len(rows):
            places = (new := (~met).nonzero()[0]).tolist()
            facts[rows[new]] = work(*([each[at] for at in places] for each in words), *settings)
            known[rows[new]] = True
        return facts.take(rows, axis=0)
