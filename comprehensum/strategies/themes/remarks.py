"""What each row says, without its greetings, addresses and stock sentences.

A remark is what gets one theme: a row, or in long rows that change the subject, as reviews do, a sentence.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from comprehensum.strategies.themes.languages import Languages
from comprehensum.strategies.themes.vectors import Vectors, background, centred, content_forms
from comprehensum_shared.arrays import Flags, Ints, pointers
from comprehensum_shared.errors import NotFoundError
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.kernels.sparse import Runs, spread, tally
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import NUMBER_WORDS

_COURTESIES = frozenset(
    {"hi", "hello", "hey", "dear", "thanks", "thank", "thx", "cheers", "regards", "sincerely", "please"}
)
_WITH_COURTESIES = frozenset(
    {
        "good",
        "morning",
        "afternoon",
        "evening",
        "team",
        "support",
        "kind",
        "best",
        "help",
        "advance",
        "advise",
    }
)
_NO_ANSWERS = frozenset({"na", "none", "nothing", "nil", "nope", "null", "nan", "comment", "comments"})
_CASES = (str.lower, str.title, str.upper)
_STOCK_SHARE, _STOCK_ROWS = 0.015, 6
_STOCK_COMPANY, _STOCK_WORDS = 0.75, 0.4  # of its uses; of the uses of its words
_LONG_ROW, _COHESION, _PROBED_PAIRS = 3, 0.12, 1000


@dataclass(frozen=True, eq=False)
class Remarks:
    corpus: Corpus
    is_said: Flags
    """For each token of the corpus, whether it is a word that counts."""
    said: Runs
    """Those of each sentence."""
    of_sentence: Ints
    """Each sentence's remark, or -1 where it says nothing."""
    words: Runs
    """Those of each remark."""
    rows: Ints
    """Each remark's document."""
    languages: Ints
    """Each remark's."""
    are_sentences: bool

    @classmethod
    def of(cls, corpus: Corpus, vectors: Vectors) -> Self:
        languages = Languages.of(corpus)
        said = corpus.tokens.only(is_said := _is_said(corpus) & ~languages.is_stop)
        is_kept = _says_something(corpus, said)
        is_kept &= ~_is_stock(corpus, said, is_kept)
        if not is_kept.any():
            raise NotFoundError("no row has words to find a theme in")
        kept, rows = corpus.numbers[is_kept], corpus.spans.document[is_kept]
        spoken = languages.of_rows[rows]  # Sharing a language would pass for sharing a subject.
        apart = _change_subject(corpus, said, kept[spoken == np.bincount(spoken).argmax()], vectors)
        opens = np.append(True, rows[1:] != rows[:-1]) | apart
        of_sentence = np.full(len(corpus), -1, np.int32)
        of_sentence[kept] = opens.cumsum() - 1
        bounds, ids = said.take(kept)
        words, rows = Runs(bounds[np.append(opens, True)], ids), rows[opens]
        return cls(corpus, is_said, said, of_sentence, words, rows, spoken[opens], apart)

    def __len__(self) -> int:
        return len(self.rows)

    def by_sentence(self, by_remark: NDArray[Any], otherwise: float) -> NDArray[Any]:
        return np.append(by_remark, by_remark.dtype.type(otherwise))[self.of_sentence]

    def texts(self, chosen: Ints) -> list[str]:
        kept = self.corpus.numbers[self.of_sentence >= 0]
        sentences = Runs(pointers(tally(self.of_sentence[kept], len(self))), kept)
        return [" ".join(map(self.corpus.text, sentences.of(each))) for each in chosen.tolist()]

    def wordings(self) -> tuple[Ints, Ints]:
        """Each remark's number among those with different stems, and the first remark with each number."""
        return _alike(self.corpus, self.words, np.ones(len(self.corpus.vocabulary.forms), np.bool_))


def _is_said(corpus: Corpus) -> Flags:
    """Not marks, figures, courtesies, web addresses or @names."""
    vocabulary, ids = corpus.vocabulary, corpus.tokens.ids
    is_courtesy = _among(corpus, _COURTESIES)[ids]
    is_word = (vocabulary.forms_of(~vocabulary.is_figure) & ~_among(corpus, NUMBER_WORDS))[ids] & ~is_courtesy
    addressed = np.flatnonzero(is_courtesy[:-1]) + 1
    is_word[addressed] &= ~_among(corpus, _WITH_COURTESIES)[ids[addressed]]
    for openers, marks in ((("http", "https", "www"), ":/.-_?=&#%"), (("@",), "@_")):
        joins = vocabulary.forms_among(frozenset(marks))
        at = np.flatnonzero(vocabulary.forms_among(frozenset(openers))[ids])
        while len(at):
            is_word[at] = False
            at = at[at + 1 < len(ids)]
            at = at[joins[ids[at]] | joins[ids[at + 1]]] + 1
    return is_word


def _says_something(corpus: Corpus, said: Runs) -> Flags:
    """Not "It is.", "No comment" or "Kind regards, Sam"."""
    vocabulary = corpus.vocabulary
    content = content_forms(corpus) & ~_among(corpus, _NO_ANSWERS)
    is_name = np.fromiter(map(str.istitle, vocabulary.forms), np.bool_, len(vocabulary.forms))
    beyond_courtesy = content & ~is_name & ~_among(corpus, _WITH_COURTESIES)
    says = said.sums(content) > 0
    is_courtesy = _among(corpus, _COURTESIES)
    polite = corpus.tokens.holders(np.flatnonzero(is_courtesy[corpus.tokens.ids])).astype(np.int32)
    says[polite] = said.take(polite).sums(beyond_courtesy) > 0
    return says


def _is_stock(corpus: Corpus, said: Runs, says: Flags) -> Flags:
    """Sentences that many rows repeat, nearly always beside one of their own: "Sent from my phone."."""
    content, rows = content_forms(corpus), corpus.spans.document
    kinds, firsts = _alike(corpus, said, content)
    uses = tally(kinds, len(firsts))
    rarest = np.full(len(corpus.documents), len(corpus), np.int32)
    substantial = says & (said.sums(content) > 1)
    np.minimum.at(rarest, rows[substantial], uses[kinds[substantial]])
    accompanied = tally(kinds[2 * rarest[rows] <= uses[kinds]], len(firsts))
    is_common = uses >= max(_STOCK_ROWS, _STOCK_SHARE * len(corpus.documents))
    # "Great location." is repeated too, but many more rows use its words.
    common, rarity = said.take(firsts[is_common]), content / corpus.term_holders[corpus.vocabulary.stem_of]
    is_common[is_common] = uses[is_common] * common.sums(rarity) >= _STOCK_WORDS * common.sums(content)
    return (is_common & (accompanied >= _STOCK_COMPANY * uses))[kinds]


def _change_subject(corpus: Corpus, said: Runs, kept: Ints, vectors: Vectors) -> bool:
    """Whether rows have several cells, or are long and hardly more alike within than between."""
    rows = corpus.spans.document[kept]
    lengths = tally(rows, len(corpus.documents))
    if np.median(lengths[lengths > 0]) < _LONG_ROW:
        probed = [corpus.documents[at] for at in spread(len(lengths), _PROBED_PAIRS).tolist()]
        return 2 * sum(len(each.headings) > 1 for each in probed) > len(probed)
    # Neighbours are alike even in a review, so each sentence is compared with the next but one.
    pairs = np.flatnonzero(rows[2:] == rows[:-2])
    pairs = pairs[spread(len(pairs), _PROBED_PAIRS)]
    both = vectors.of(said.take(kept[np.concatenate([pairs, pairs + 2])]))
    first, second = np.split(centred(both, background(both)), 2)
    return float(np.einsum("ij,ij", first, second)) < _COHESION * len(pairs)


def _alike(corpus: Corpus, runs: Runs, counted: Flags) -> tuple[Ints, Ints]:
    """Number the runs by their `counted` stems, in any order: a random mark for each, summed."""
    stem_of = corpus.vocabulary.stem_of
    marks = np.random.default_rng(0).integers(2**63, size=len(corpus.vocabulary.stems) + 1, dtype=np.uint64)
    running = np.zeros(len(runs.ids) + 1, np.uint64)
    (marks[stem_of] * counted).take(runs.ids, out=running[1:], mode="wrap")
    return intern(np.diff(running.cumsum(out=running)[runs.bounds]))


def _among(corpus: Corpus, words: frozenset[str]) -> Flags:
    """For each form. Not by stem, since "pleased" is no "please"."""
    return corpus.vocabulary.forms_among(frozenset(case(word) for word in words for case in _CASES))
