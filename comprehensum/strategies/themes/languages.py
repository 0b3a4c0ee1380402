"""Which language each row is in, where a table mixes several."""

import unicodedata
from typing import NamedTuple, Self

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.kernels.sparse import Runs, spread
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.languages import choose_language

MAIN = 0
_PROBED, _ODDEST, _LEAST_WORDS = 2500, 20, 6  # rows; rows; of a row that can show its language
_ODD_SHARE = 0.03  # of the rows at most, since the commonest language among them is the one found


class Languages(NamedTuple):
    of_rows: Ints
    """Numbered from `MAIN`, which the corpus was read in."""
    is_stop: Flags
    """For each token, whether it is a stop word of its row's language, if that is not the main one."""

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        """A row is in the language whose stop words it has most of, so "car" stays a word in English."""
        rows = Runs(corpus.tokens.bounds[corpus.document_bounds], corpus.tokens.ids)
        if len(lists := _stop_lists(corpus, rows)) == 1:
            return cls(np.zeros(len(corpus.documents), np.int32), np.zeros(len(rows.ids), np.bool_))
        of_rows = np.argmax([rows.sums(each) for each in lists], axis=0).astype(np.int32)
        of_tokens = of_rows.repeat(np.diff(rows.bounds))
        return cls(of_rows, np.array(lists)[of_tokens, rows.ids] & (of_tokens != MAIN))


def _stop_lists(corpus: Corpus, rows: Runs) -> list[Flags]:
    """For each language, by form. The rows with fewest known stop words show the next language, if any."""
    vocabulary, probed = corpus.vocabulary, spread(len(corpus.documents), _PROBED)
    sizes = rows.take(probed).sums(vocabulary.stem_of >= 0)
    probed, sizes = probed[sizes >= _LEAST_WORDS], sizes[sizes >= _LEAST_WORDS]
    lists = {corpus.language.code: vocabulary.forms_of(vocabulary.is_stop)}
    while len(probed):
        shares = np.max([rows.take(probed).sums(each) for each in lists.values()], axis=0) / sizes
        oddest = probed[np.argsort(shares, kind="stable")[: min(1 + int(_ODD_SHARE * len(probed)), _ODDEST)]]
        language = choose_language([corpus.documents[at] for at in oddest.tolist()], None)
        if language.code in lists:
            break
        words = language.stop_words | set(map(_unaccented, language.stop_words))
        lists[language.code] = np.array([form in words for form in vocabulary.lowered])
    return list(lists.values())


def _unaccented(word: str) -> str:
    """As people type in haste."""
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
