"""Name each theme by the few phrases that cover most of its remarks, and few others.

A remark holds a phrase if it has all its telling words, in any order: "the delivery was late".
"""

import re
from collections import Counter
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from comprehensum.strategies.themes.grouping import Groups
from comprehensum.strategies.themes.languages import MAIN
from comprehensum.strategies.themes.remarks import Remarks
from comprehensum.strategies.themes.vectors import Vectors
from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, Offsets
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.discourse.tagger import Tag
from comprehensum_shared.kernels.intern import intern, intern_pairs
from comprehensum_shared.kernels.sparse import Runs, spread
from comprehensum_shared.signals.space import members
from comprehensum_shared.text.characters import is_unspaced
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import NEGATIONS

_MOST_REMARKS, _MOST_TOKENS, _LEAST_REMARKS = 2500, 100_000, 20  # read in all, and of each theme
_LONGEST, _LONGEST_UNSPACED, _LONGEST_WORD = 4, 7, 40  # in words; in characters
_CANDIDATES = 60  # phrases of each theme
_CHANCE = 0.99  # a word used once names a theme only as a last resort
_IN_ORDER = 0.12  # of the remarks that hold a phrase, how many must write it so
_LONGER, _FILLER = 0.4, 0.8  # what a phrase gains of its weaker words; what a stop word leaves of it
_OPINION = 1.5  # how much a word's tone takes from its worth: "staff" is true of more rows than "rude" is
_BY_TAG = dict.fromkeys([Tag.THING, Tag.THINGS, Tag.PERSON, Tag.PEOPLE], 1.0)
_BY_TAG |= {Tag.ADJECTIVE: 0.6, Tag.PARTICIPLE: 0.6, Tag.NAME: 0.5}
_OTHER_TAG, _UNTAGGED = 0.35, 0.7
_BLOCK, _TAGGED_BLOCKS = 1000, 4  # sentences
_WIDESPREAD, _ELSEWHERE = 0.06, 1.7  # of the other remarks; times the theme's own holders
_AKIN, _STRANGER = 0.4, 0.2  # a cosine to the name so far; what is left of a phrase that has none
_CUT = 0.75  # of a phrase's uses
_MOSTLY = 0.6  # of a phrase's holders
_AGAIN = 0.3  # what a remark is worth once the name covers it
_MOST_PHRASES, _ENOUGH_WORDS, _ROOT = 4, 5, 4  # the letters that "charge" and "charger" share
_FURTHER, _AFTER_ONE_WORD = 0.1, 0.025  # of the first phrase's gain
_LEAST_SHARE = 0.15  # of the remarks that the name covers
_VAGUE = 0.2  # of a theme's remarks: a name that covers fewer shows that they have no one subject
_SPELLINGS = 15
_JOINERS, _APOSTROPHES = frozenset("-'’"), frozenset("'’")
_PARTICLES = frozenset({"up", "out", "off"})


class Phrase(NamedTuple):
    text: str
    stems: frozenset[int]
    """Those of its telling words."""


Name = tuple[Phrase, ...]


class _Words(NamedTuple):
    """The sample's tokens, less the hyphens and apostrophes within words."""

    stems: Ints
    """-1 where no phrase may pass."""
    sentences: Ints
    places: Ints
    """In the corpus's tokens."""
    tells: Flags
    opens: Flags
    closes: Flags
    is_denied: Flags
    """It follows "not" or "not a"."""
    runs_on: Flags
    """A telling word comes straight after it."""


class _Candidates(NamedTuple):
    """The phrases that one theme might be named by."""

    uses: Ints
    """One of each."""
    stems: list[frozenset[int]]
    roots: list[frozenset[str]]
    forms: list[list[int]]
    written: Offsets
    """How many of the theme's remarks have its words in this order."""
    form: Doubles
    """How well it would read in a name."""


class _Phrases(NamedTuple):
    """One entry for each use of a phrase."""

    ids: Ints
    starts: Ints
    sizes: Ints


def naming_power(discourse: Discourse, vectors: Vectors) -> Doubles:
    """For each form, how well it names a subject: a noun best, and an opinion worst."""
    corpus = discourse.corpus
    power: Doubles = vectors.telling * np.maximum(1 - _OPINION * abs(vectors.tone.of_forms), 0.1, dtype=float)
    if corpus.language.code != "en":
        return power
    by_tag = np.array([_BY_TAG.get(tag, _OTHER_TAG) for tag in Tag])
    starts = _BLOCK * spread(-(-len(corpus) // _BLOCK), _TAGGED_BLOCKS)
    parses = [discourse.parse(start, min(start + _BLOCK, len(corpus))) for start in starts.tolist()]
    forms = np.concatenate([each.passage.forms for each in parses])  # The last form is a sentence's edge.
    sums = np.bincount(forms, by_tag[np.concatenate([each.tags for each in parses])])[:-1]
    return power * (sums + _UNTAGGED) / (np.bincount(forms)[:-1] + 1)


def name(
    remarks: Remarks,
    groups: Groups,
    firsts: Ints,
    copies: Ints,
    vectors: Vectors,
    power: Doubles,
    *,
    must_name: bool,
) -> list[Name]:
    """For each theme a few phrases with no word twice, or none if it is vague. No two names are the same.

    `firsts` has a remark of each wording, and `copies` how many have that wording.
    """
    corpus, count = remarks.corpus, len(groups.floors)
    chosen, weights = _sample(groups.labels, count, np.diff(remarks.words.bounds)[firsts])
    read, labels, repeats = firsts[chosen], groups.labels[chosen], copies[chosen]
    place = np.full(len(remarks), -1, np.int32)
    place[read] = np.arange(len(read))
    words = _words(remarks, np.flatnonzero(remarks.by_sentence(place, -1) >= 0).astype(np.int32))
    phrases = _phrases(words, _LONGEST_UNSPACED if _is_unspaced(corpus) else _LONGEST)
    owners, said = place[remarks.of_sentence[words.sentences[phrases.starts]]], remarks.words.take(read)

    languages = remarks.languages[read]
    names, vague = list[Name](), list[bool]()
    for theme, uses in enumerate(members(labels[owners], count)[:-1]):
        is_own = labels == theme
        # Meanings and tags are English, and say nothing of another language's words.
        is_english = vectors.has_meanings and 2 * np.sum(languages[is_own] == MAIN) > is_own.sum()
        found = _candidates(
            corpus, words, phrases, uses, owners, power if is_english else np.ones_like(power)
        )
        kinship = vectors.kinship(found.forms) if is_english else np.ones((len(found.forms),) * 2, np.float32)
        held = holds(corpus.vocabulary.stem_of, said, found.stems)
        worth, is_general = _worth(found, held, is_own, weights * repeats)
        worth *= must_name | ~is_general
        best, covered = _cover(found, held[is_own], worth, kinship, weights[is_own], repeats[is_own], names)
        ids = phrases.ids[found.uses[best]]
        texts = [_spelled(corpus, words, phrases, uses[phrases.ids[uses] == id]) for id in ids]
        texts = texts or [_opening(remarks, remark) for remark in read[is_own][:1].tolist()]
        names.append(tuple(map(Phrase, texts, [found.stems[at] for at in best] or [frozenset()])))
        vague.append(covered < _VAGUE and len(uses) > 0 and not must_name)
    if not must_name and all(is_vague or not each for is_vague, each in zip(vague, names, strict=True)):
        return name(remarks, groups, firsts, copies, vectors, power, must_name=True)
    return [() if is_vague else each for is_vague, each in zip(vague, names, strict=True)]


def holds(stem_of: Ints, runs: Runs, phrases: list[frozenset[int]]) -> Flags:
    """Runs by phrases. Nothing holds a phrase of no stems."""
    stems = sorted(frozenset().union(*phrases))
    columns = np.full(stem_of.max() + 2, len(stems), np.int32)
    columns[stems] = np.arange(len(stems))
    has = np.zeros((len(stems) + 1, len(runs.bounds) - 1), np.bool_)
    has[columns[stem_of][runs.ids], np.arange(has.shape[1]).repeat(np.diff(runs.bounds))] = True
    held = [has[columns[list(each)]].all(axis=0) & bool(each) for each in phrases]
    return np.array(held, np.bool_).reshape(len(phrases), has.shape[1]).T


def _candidates(
    corpus: Corpus, words: _Words, phrases: _Phrases, uses: Ints, owners: Ints, power: Doubles
) -> _Candidates:
    """Those that most of a theme's remarks write."""
    ids, firsts = intern(phrases.ids[uses].astype(np.uint64))
    written = np.bincount(ids[intern_pairs(np.column_stack([ids, owners[uses]]))[1]])
    # "Long wait" is no name for rows that say "no long wait".
    written *= 2 * np.bincount(ids, words.is_denied[phrases.starts[uses]]) <= np.bincount(ids)
    # Nor is "not a good" or "staff at the front", which are cut short.
    is_cut = words.runs_on[phrases.starts[uses] + phrases.sizes[uses] - 1] & (phrases.sizes[uses] > 1)
    written *= np.bincount(ids, is_cut) <= _CUT * np.bincount(ids)
    best = np.argsort(-written, kind="stable")[: min(_CANDIDATES, np.count_nonzero(written))]
    uses = uses[firsts[best]]
    sizes, steps = phrases.sizes[uses], np.arange(_LONGEST_UNSPACED)
    places = phrases.starts[uses, None] + np.minimum(steps, sizes[:, None] - 1)
    tells, forms = words.tells[places] & (steps < sizes[:, None]), corpus.tokens.ids[words.places[places]]
    powers, vocabulary = power[forms] * tells, corpus.vocabulary
    strongest = powers.max(axis=1)
    form = (strongest + _LONGER * (powers.sum(axis=1) - strongest)) * _FILLER ** (sizes - tells.sum(axis=1))
    kept = [list(compress(*each)) for each in zip(forms.tolist(), tells.tolist(), strict=True)]
    stems = [frozenset(map(vocabulary.stem_of.item, each)) for each in kept]
    roots = [frozenset(vocabulary.lowered[at][:_ROOT] for at in each) for each in kept]
    return _Candidates(uses, stems, roots, kept, written[best], form)


def _worth(found: _Candidates, held: Flags, is_own: Flags, weights: Doubles) -> tuple[Doubles, Flags]:
    """A phrase's form, times the theme's share of its holders, times its share of its rarest word's.

    And whether it is too general to name one theme, as "hotel" is among reviews of hotels.
    """
    holders, inside, outside = held[is_own].sum(axis=0), (weights * is_own) @ held, (weights * ~is_own) @ held
    counts = dict(zip(found.stems, holders.tolist(), strict=True))
    rarest = [min(counts.get(frozenset([stem]), counts[each]) for stem in each) for each in found.stems]
    worth = found.form * inside / (inside + outside) * (holders - _CHANCE) / rarest
    worth *= 1 + 0.01 * found.written / holders  # of two orders of the same words, the commoner
    worth *= found.written >= np.maximum(_IN_ORDER * holders, np.minimum(holders, 2))
    is_widespread = outside > _WIDESPREAD * weights[~is_own].sum()
    return worth, outside > inside * np.where(is_widespread, 1, _ELSEWHERE)


def _cover(
    found: _Candidates,
    held: Flags,
    worth: Doubles,
    kinship: Floats,
    weights: Doubles,
    copies: Ints,
    others: list[Name],
) -> tuple[list[int], float]:
    """Greedy coverage: a phrase gains its worth for each remark that holds it.

    Also the share that is covered by phrases which more than one remark holds.
    """
    openings = {each[0].stems for each in others if each}
    taken = {phrase.stems for each in others for phrase in each}
    chosen, used, first = list[int](), set[str](), 0.0
    is_open, whole = np.array([each not in openings for each in found.stems], np.bool_), weights * copies
    left, holders = whole, whole @ held
    while len(chosen) < _MOST_PHRASES and len(used) < _ENOUGH_WORDS:
        belongs = np.interp(kinship[chosen].max(axis=0), [0, _AKIN], [_STRANGER, 1]) if chosen else 1
        gains = (left @ held * worth * belongs * is_open).round(6)
        if gains.max(initial=0) <= first * (_AFTER_ONE_WORD if len(used) == 1 else _FURTHER):
            break
        best = int(gains.argmax())
        # "Late delivery" says more than "delivery", if it is true of most of the same rows.
        is_fuller = (gains > 0) & (holders >= _MOSTLY * holders[best])
        is_fuller &= [each > found.stems[best] for each in found.stems]
        chosen.append(best := int((gains * is_fuller).argmax()) if is_fuller.any() else best)
        used |= found.roots[best]
        first = first or gains[best]
        is_open &= [used.isdisjoint(each) for each in found.roots]
        is_open &= [each.isdisjoint(found.stems[best]) and each not in taken for each in found.stems]
        is_open &= holders >= _LEAST_SHARE * (whole @ held[:, chosen].any(axis=1))
        # Copies count once only, or a remark that is often copied would lend all its words.
        left = np.where(held[:, best], _AGAIN * np.minimum(left, weights), left)
    chosen = [at for at in chosen if holders[at] >= _LEAST_SHARE * (whole @ held[:, chosen].any(axis=1))]
    chosen.sort(key=lambda at: -holders[at] * len(found.stems[at]))
    shared = [at for at in chosen if holders[at] > 1]
    return chosen, float(whole @ held[:, shared].any(axis=1) / max(whole.sum(), 1))


def _is_unspaced(corpus: Corpus) -> bool:
    forms = corpus.tokens.ids[spread(len(corpus.tokens.ids), _SPELLINGS)].tolist()
    return 2 * sum(is_unspaced(corpus.vocabulary.forms[form]) for form in forms) > len(forms)


def _opening(remarks: Remarks, remark: int) -> str:
    """For a theme that has no phrase of its own."""
    return " ".join(remarks.texts(np.array([remark]))[0].split()[:_LONGEST])[:_LONGEST_WORD]


def _sample(labels: Ints, count: int, sizes: Ints) -> tuple[Ints, Doubles]:
    """Some wordings of each theme and of none, and how many each stands for."""
    share, weights = min(_MOST_REMARKS / len(labels), _MOST_TOKENS / sizes.sum()), np.zeros(len(labels))
    for own in members(labels, count):
        read = own[spread(len(own), max(int(share * len(own)), _LEAST_REMARKS))]
        weights[read] = len(own) / max(len(read), 1)
    return np.flatnonzero(weights).astype(np.int32), weights[weights > 0]


def _words(remarks: Remarks, sentences: Ints) -> _Words:
    corpus, vocabulary = remarks.corpus, remarks.corpus.vocabulary
    bounds, ids = corpus.tokens.take(sentences)
    owners = sentences.repeat(np.diff(bounds))
    places = np.arange(len(ids)) + (corpus.tokens.bounds[sentences] - bounds[:-1]).repeat(np.diff(bounds))
    is_short = np.fromiter(map(len, vocabulary.forms), np.int32, len(vocabulary.forms)) <= _LONGEST_WORD
    stems = np.where(remarks.is_said[places] & is_short[ids], vocabulary.stem_of[ids], -1)
    joins = vocabulary.forms_among(_JOINERS)[ids]
    is_not = vocabulary.forms_among(_APOSTROPHES)[ids] & np.roll(
        vocabulary.forms_among(frozenset("tT"))[ids], -1
    )
    negates = vocabulary.stems_among(NEGATIONS)[stems] | np.roll(is_not, -1)  # as "won" does in "won't"
    is_content = ~vocabulary.is_stop[stems] & ~negates & (stems >= 0)
    is_tail = np.roll(joins & ~vocabulary.forms_among(_APOSTROPHES)[ids], 1)  # as "in" is in "check-in"
    is_elided = np.roll(joins, 1) & ~is_tail & ~np.roll(is_content | negates, 2)  # as in "l'accueil"
    opens = (is_content | negates) & (~np.roll(joins, 1) | is_elided)
    is_tail |= vocabulary.stems_among(_PARTICLES)[stems]
    closes = (is_content | is_tail) & ~np.roll(joins, -1)
    columns: tuple[Any, ...] = stems, owners, places, is_content | negates | is_tail, opens, closes
    negates, is_content, owners = negates[~joins], is_content[~joins], owners[~joins]
    is_denied = np.roll(negates, 1) | np.roll(negates, 2) & ~np.roll(is_content, 1)
    follows = owners == np.roll(owners, 1)
    runs_on = np.roll(is_content & follows, -1) & (not _is_unspaced(corpus))
    return _Words._make([*(each[~joins] for each in columns), is_denied & follows, runs_on])


def _phrases(words: _Words, longest: int) -> _Phrases:
    starts = np.flatnonzero(words.stems >= 0)
    ids, first, found = np.zeros(len(starts), np.int32), 0, []
    for size in range(1, longest + 1):
        last = np.minimum(starts + size - 1, len(words.stems) - 1)
        runs_on = (last - starts == size - 1) & (words.stems[last] >= 0)
        runs_on &= words.sentences[last] == words.sentences[starts]
        starts = starts[runs_on]
        ids, distinct = intern_pairs(np.column_stack([ids[runs_on], words.stems[last[runs_on]]]))
        whole = words.opens[starts] & words.closes[starts + size - 1]
        found.append((ids[whole] + first, starts[whole], np.full(whole.sum(), size)))
        first += len(distinct)
    return _Phrases(*map(np.concatenate, zip(*found, strict=True)))


def _spelled(corpus: Corpus, words: _Words, phrases: _Phrases, uses: Ints) -> str:
    """As it is most often written, less capitals that only open a sentence, or shout."""
    spellings = Counter[str]()
    for use in uses[:_SPELLINGS].tolist():
        first, last = phrases.starts[use], phrases.starts[use] + phrases.sizes[use] - 1
        forms = corpus.tokens.ids[words.places[first] : words.places[last] + 1]
        pattern = " ?".join(re.escape(corpus.vocabulary.forms[form]) for form in forms)
        if found := re.search(pattern, corpus.text(words.sentences[first])):
            text, opens = found[0], not found.start() and found[0][1:].islower()
            spellings[text.lower() if opens or (text.isupper() and " " in text) else text] += 1
    return spellings.most_common(1)[0][0]
