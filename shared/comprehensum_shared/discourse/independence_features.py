"""The CRF's two feature sets: whole-number features as templates by sentences, and a sentence's evidence."""

import numpy as np

from comprehensum_shared.arrays import Floats, Ints, clipped
from comprehensum_shared.discourse.linear import Templates, band
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.discourse.tagger import Tag
from comprehensum_shared.discourse.words import Group

_WINDOWS, _WINDOW_WORDS = 3, 5

_SURFACE = Templates("bias first_word first_group+second_group last_word length")
_TABLE_1 = ("connective", "connective_pair", "pronouns", "names", "conjunctions", "wh", "definite")
_PAPER = Templates("bias " + " ".join(f"{name}{window}" for name in _TABLE_1 for window in range(_WINDOWS)))


def evidence(pointing: Floats) -> Floats:
    """The log odds that no cue of a sentence points outside it."""
    pointing = clipped(pointing, 1e-3, 1 - 1e-3)
    odds: Floats = np.log((1 - pointing) / pointing)
    return odds


def cue_features(discourse: Discourse, start: int, stop: int) -> Ints:
    """The evidence does most of the work. These let other labels than GUM's teach what cues do not show."""
    words, tokens = discourse.words, discourse.corpus.tokens
    starts, ends = tokens.bounds[start:stop], tokens.bounds[start + 1 : stop + 1]
    first, second, last = (
        np.where(ends > at, tokens.ids.take(at, mode="clip"), words.edge)
        for at in (starts, starts + 1, np.maximum(ends - 1, starts))
    )
    columns = _SURFACE.records(
        stop - start,
        bias=0,
        first_word=words.spellings[first, 0],
        first_group=words.group.take(first),
        second_group=words.group.take(second),
        last_word=words.spellings[last, 0] * (words.stem.take(last) < 0),
        length=band(ends - starts),
    )
    return _SURFACE.features(columns)


def paper_features(discourse: Discourse, start: int, stop: int) -> Ints:
    """The Comprehensum paper's Table 1, in each of a sentence's first three windows of five words."""
    parse = discourse.parse(start, stop)
    passage = parse.passage
    at = np.flatnonzero(parse.words.stem[passage.forms] >= 0)
    sentence = passage.sentence[at]
    window = (np.arange(len(at)) - np.searchsorted(sentence, sentence)) // _WINDOW_WORDS
    at, cell = at[window < _WINDOWS], (sentence * _WINDOWS + window)[window < _WINDOWS]
    groups, word, last_word = passage.groups[at], parse.word_at(at), parse.word_at(at - 1)
    is_name = np.isin(parse.tags, [Tag.NAME, Tag.PERSON_NAME])
    counted = {
        "pronouns": np.isin(groups, [Group.HE, Group.SHE, Group.IT, Group.THEY])
        | (parse.tags[at] == Tag.PRONOUN) & (groups != Group.SPEAKER),
        "names": is_name[at] & ~is_name[at - 1],
        "conjunctions": parse.tags[at] == Tag.CONJUNCTION,
        "wh": groups == Group.QUESTION,
        "definite": groups == Group.THE,
    }
    cells = (stop - start) * _WINDOWS
    table = {name: np.bincount(cell[flags], minlength=cells).clip(0, 3) for name, flags in counted.items()}
    connective = np.flatnonzero((groups >= Group.CONJUNCTION) & (groups <= Group.IDIOM))
    holders, first = np.unique(cell[connective], return_index=True)
    for name, values in (("connective", word), ("connective_pair", word ^ last_word >> 1)):
        table[name] = np.zeros(cells, np.int64)
        table[name][holders] = values[connective[first]]
    columns = {f"{name}{w}": values[w::_WINDOWS] for name, values in table.items() for w in range(_WINDOWS)}
    return _PAPER.features(_PAPER.records(stop - start, bias=0, **columns))
