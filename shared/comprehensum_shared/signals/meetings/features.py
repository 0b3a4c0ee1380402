"""The named features of a sentence in a meeting: its wording, its substance, who says it, and when."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, pointers
from comprehensum_shared.kernels.matching import lengths, summed, unit
from comprehensum_shared.kernels.sparse import Rows, Runs
from comprehensum_shared.signals.meetings.voices import Voices
from comprehensum_shared.signals.meetings.wording import KIND, KINDS, said
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

Features = dict[str, NDArray[Any]]

_NEAR, _STRETCH = 2, 8  # in sentences


class Talk:
    """The input as kinds of words."""

    def __init__(self, corpus: Corpus, space: Space, voices: Voices | None) -> None:
        self.corpus, self.size = corpus, len(corpus)
        self.speaker = corpus.spans.document if voices is None else voices.speaker
        self.sentences, self.kinds, self.forms = said(corpus, _label_sizes(corpus, voices))
        is_first = np.diff(self.sentences, prepend=-1) > 0
        self.before = np.where(is_first, KIND["opening"], np.roll(self.kinds, 1)).astype(np.int32)
        cells = self.sentences.astype(np.int64) * len(KINDS) + self.kinds
        self.counts = np.bincount(cells, minlength=self.size * len(KINDS)).reshape(-1, len(KINDS)).T
        self.words = self.counts.sum(axis=0)
        self.weight = np.minimum(1, np.sqrt(15 / np.maximum(self.words, 1)))
        self.vectors = space.word_vectors(corpus)
        self.is_subject = (self.kinds <= KIND["figure"]) & corpus.vocabulary.is_content[self.forms]
        self.stems = corpus.vocabulary.stem_of[self.forms]

    def has(self, *kinds: str) -> Flags:
        found: Flags = self.counts[[KIND[kind] for kind in kinds]].any(axis=0)
        return found

    def says(self, first: str, second: str) -> Flags:
        """Whether a word of one of the first kinds comes right before one of the second."""
        firsts, seconds = np.zeros((2, len(KINDS)), np.bool_)
        firsts[[KIND[kind] for kind in first.split()]] = seconds[[KIND[kind] for kind in second.split()]] = True
        return self.total(firsts.take(self.before) & seconds.take(self.kinds)) > 0

    def total(self, by_token: NDArray[Any]) -> Doubles:
        return np.bincount(self.sentences, by_token, self.size)

    def pairs(self) -> Rows:
        """Sentences by pairs of kinds. A long sentence has many by chance, so they count for less in it."""
        width = len(KINDS) ** 2
        cells = np.unique(self.sentences.astype(np.int64) * width + self.before * len(KINDS) + self.kinds)
        sizes = np.bincount(cells // width, minlength=self.size)
        shares = np.minimum(1, np.sqrt(15 / np.maximum(sizes, 1))).astype(np.float32)
        return Rows(pointers(sizes), (cells % width).astype(np.int32), shares.repeat(sizes), width)

    def meanings(self) -> Floats:
        tokens = Runs(pointers(self.words), self.forms)
        return unit(summed(tokens, self.vectors, np.ones(len(self.vectors), np.float32)))

    def verbs(self) -> Floats:
        kept = np.isin(self.before, [KIND[k] for k in "will would should can to we be".split()]) & ~np.isin(self.kinds, [KIND[k] for k in "will would should can to we be have it".split()])
        tokens = Runs(pointers(self.total(kept).astype(np.int64)), self.forms[kept])
        return unit(summed(tokens, unit(self.vectors.copy()), np.ones(len(self.vectors), np.float32)))

    def nearby(self, flags: Flags, reach: float, *, ahead: bool) -> Doubles:
        """1 beside a flagged sentence of the same document, fading with the distance."""
        marks, documents = np.flatnonzero(flags), self.corpus.spans.document
        if not len(marks):
            return np.zeros(self.size)
        own = self.corpus.numbers
        places = marks.searchsorted(own, "right") if ahead else marks.searchsorted(own) - 1
        nearest = marks[places.clip(0, len(marks) - 1)]
        gaps = (nearest - own) * (1 if ahead else -1)
        return np.where((gaps > 0) & (documents[nearest] == documents), np.exp((1 - np.abs(gaps)) / reach), 0)


class Described(NamedTuple):
    names: list[str]
    features: Floats
    """A row for each name."""
    pairs: Rows
    meanings: Floats


def describe(talk: Talk) -> Described:
    acts = _acts(talk)
    features = {
        **{f"has_{kind}": talk.has(kind) * talk.weight for kind in KINDS[2:]},
        **{name: found * talk.weight for name, found in acts.items()},
        **_subject(talk),
        **_substance(talk),
        **_floor(talk),
        **_sequence(talk, acts),
    }
    return Described([*features], np.array([*features.values()], np.float32), talk.pairs(), talk.meanings())


def _acts(talk: Talk) -> dict[str, Flags]:
    """Several pairs of kinds do each of these. Pooled, they are learned from fewer marks."""
    intends = talk.says("we", "will") | talk.says("let", "be we") | talk.says("be", "will") & talk.has("we")
    settles = talk.has("adopt", "refuse") | talk.says("go", "with")
    modals, is_short = "will would should can be to we", talk.words <= 4
    return {
        "we_intend": intends,
        "we_intend_to_settle": intends & settles,
        "we_ought": talk.says("we", "should would can"),
        "settling_verb": talk.says(f"{modals} not opening so", "adopt refuse") | talk.says("go", "with"),
        "name_as_verb": talk.says("will would should can we", "name"),
        "promises": talk.says("i name", "will can") | talk.says("be", "will") & talk.has("i"),
        "requests": talk.says("can would", "you name") | talk.has("please") | talk.says("you", "will"),
        "task_verb": talk.says(f"{modals} you please i name", "task"),
        "talk_verb": talk.says(f"{modals} you i", "talk procedure move"),
        "by_a_date": talk.says("by next", "deadline figure agenda next"),
        "concludes": talk.says("opening assent", "so"),
        "concludes_after_assent": talk.says("assent", "so"),
        "supposes": talk.says("if", "we you it they i"),
        "we_will_not": talk.says("will", "not") | talk.says("not", "will") ,
        "thing_will_be": talk.says("name figure other", "will be") & ~talk.has("i", "you", "if", "maybe"),
        "opens_with_a_verb": talk.says("opening so", "adopt refuse task"),
        "hedges": talk.has("maybe", "if", "but"),
        "assents": is_short & talk.has("assent") & ~talk.has("?"),
        "does_that": talk.says("do with", "it") & intends & (talk.words <= 8),
        "calls_for_objections": talk.has("object") | talk.has("?") & talk.has("assent", "anyone"),
        "moves_on": talk.says("next", "agenda") | talk.says("anyone", "anyone") | talk.says("opening assent so", "next") | talk.says("will can be we opening", "move"),
    }


def _substance(talk: Talk) -> Features:
    corpus, words = talk.corpus, np.maximum(talk.words, 1)
    telling = lengths(talk.vectors)[talk.forms] * talk.is_subject
    telling /= max(float(telling[talk.is_subject].mean()) if talk.is_subject.any() else 0, 1e-9)
    holders = np.log(corpus.term_holders[talk.stems])
    recurring = telling * holders / np.log(talk.size + 1)
    subjects, central = talk.total(talk.is_subject), corpus.vectors.dot(corpus.vectors.column_sums())
    first = np.array([corpus.vocabulary.forms[form][0].islower() for form in corpus.tokens.ids[corpus.tokens.bounds[:-1]]])
    return {
        "length": np.log(words),
        "very_short": words <= 3,
        "long": np.log(np.maximum(words / 25, 1)),
        "no_subject": subjects == 0,
        "subjects": np.log1p(subjects),
        "share_of_subjects": subjects / words,
        "telling_words": np.log1p(talk.total(telling)),
        "recurring_subjects": np.log1p(3 * talk.total(recurring)),
        "names": np.log1p(talk.counts[KIND["name"]]),
        "figures": np.log1p(talk.counts[KIND["figure"]]),
        "centrality": np.log(central / max(central.mean(), 1e-9) + 0.2),
        "fillers": np.log(np.maximum(corpus.sizes.words / words, 1)),
        "opens_in_lower_case": first,
        "unfinished": ~corpus.ends_with(".?!"),
        "asks": corpus.ends_with("?"),
    }


def _subject(talk: Talk) -> Features:
    """A decision names what was just talked over, and then the talk leaves it."""
    stems, sentences = talk.stems[talk.is_subject].astype(np.int64), talk.sentences[talk.is_subject]
    uses = np.unique(stems * (talk.size + 200) + sentences)
    stems, sentences = np.divmod(uses, talk.size + 200)
    places, found = np.arange(len(uses)), {}
    holders = np.bincount(stems)[stems]
    for name, reach in (("just", 6), ("lately", 40)):
        before, after = places - uses.searchsorted(uses - reach), uses.searchsorted(uses + reach + 1) - places - 1
        chance = holders * min(reach / talk.size, .5)
        for side, count in (("said", before), ("said_next", after)):
            surprise = np.maximum(np.log((count + 0.3) / (chance + 0.3)), 0)
            found[f"{name}_{side}"] = np.log1p(np.bincount(sentences, surprise, talk.size))
    return found


def _floor(talk: Talk) -> Features:
    """The chair is whoever takes the floor most often."""
    corpus, speaker, documents = talk.corpus, talk.speaker, talk.corpus.spans.document
    opens = np.diff(speaker, prepend=-1) != 0
    turn, taken = opens.cumsum() - 1, np.bincount(speaker, opens)[speaker]
    most = np.zeros(len(corpus.documents))
    np.maximum.at(most, documents, taken)
    sizes = np.diff(corpus.document_bounds)[documents]
    words_before = talk.words.cumsum() - talk.words
    words_before -= words_before[corpus.numbers - corpus.position]
    return {
        "chairs": (taken / most[documents]) ** 2,
        "opens_a_turn": opens,
        "closes_a_turn": np.roll(opens, -1),
        "length_of_the_turn": np.log(np.bincount(turn, talk.words + 1)[turn]) / 2,
        "length_of_the_meeting": np.log(sizes),
        "near_the_start": np.exp(-words_before / 200),
        "near_the_end": np.exp((corpus.position / sizes - 1) * 10),
        "share_of_the_way": corpus.position / sizes,
    }


def _sequence(talk: Talk, acts: dict[str, Flags]) -> Features:
    settled = acts["we_intend_to_settle"] | talk.has("decided")
    return {
        "before_assent": talk.nearby(acts["assents"], _NEAR, ahead=True),
        "after_assent": talk.nearby(acts["assents"], _NEAR, ahead=False),
        "before_doing_that": talk.nearby(acts["does_that"], _NEAR * 2, ahead=True),
        "before_a_call_for_objections": talk.nearby(acts["calls_for_objections"], _NEAR, ahead=True),
        "after_a_call_for_objections": talk.nearby(acts["calls_for_objections"], _NEAR, ahead=False),
        "before_moving_on": talk.nearby(acts["moves_on"], _STRETCH, ahead=True),
        "after_moving_on": talk.nearby(acts["moves_on"], _STRETCH, ahead=False),
        "before_settling": talk.nearby(settled, _NEAR * 2, ahead=True),
        "after_settling": talk.nearby(settled, _NEAR * 2, ahead=False),
        "amid_talk_of_deciding": np.maximum(
            *(talk.nearby(talk.has("decide", "decided"), _STRETCH, ahead=side) for side in (True, False))
        ),
        "finishes_a_we": np.roll(talk.corpus.ends_with("…") & talk.has("we") & (talk.words < 15), 1),
        "before_a_but": talk.nearby(talk.says("opening", "but not"), _NEAR, ahead=True),
    }


def _label_sizes(corpus: Corpus, voices: Voices | None) -> Ints:
    """How many tokens of each sentence are a "Name:" that the text still has."""
    sizes = np.zeros(len(corpus), np.int32)
    if voices is not None and (labelled := voices.label_end > corpus.spans.start).any():
        colons = np.append(np.flatnonzero(corpus.vocabulary.forms_among(frozenset(":"))[corpus.tokens.ids]), 1 << 30)
        starts = corpus.tokens.bounds[:-1][labelled]
        sizes[labelled] = np.minimum(colons[colons.searchsorted(starts)] + 1 - starts, 12)
    return sizes
