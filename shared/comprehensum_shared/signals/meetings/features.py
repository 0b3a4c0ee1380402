"""The named features of a sentence in a meeting: its wording, its substance, who says it, and when."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Floats
from comprehensum_shared.signals import Features
from comprehensum_shared.signals.meetings.acts import Acts
from comprehensum_shared.signals.meetings.talk import Talk
from comprehensum_shared.signals.meetings.wording import KIND, KINDS, among

_BESIDE, _NEAR, _STRETCH, _TOPIC = 2, 4, 8, 40  # in sentences


def describe(talk: Talk, acts: Acts) -> tuple[list[str], Floats]:
    """The names, and a row for each."""
    features = {
        **{f"has_{kind}": (talk.counts[KIND[kind]] > 0) * talk.brevity for kind in KINDS[2:]},
        **{name: found * talk.brevity for name, found in acts.items()},
        **_substance(talk),
        **_subject(talk),
        **_floor(talk),
        **_sequence(talk, acts),
    }
    return [*features], np.array([*features.values()], np.float32)


def _substance(talk: Talk) -> Features:
    corpus, words = talk.corpus, np.maximum(talk.words, 1)
    telling, holders = talk.telling, talk.holders
    central = corpus.vectors.dot(corpus.vectors.column_sums())
    return {
        "length": np.log(words),
        "very_short": words <= 3,
        "long": np.log(np.maximum(words / 25, 1)),
        "no_subject": talk.subjects == 0,
        "subjects": np.log1p(talk.subjects),
        "share_of_subjects": talk.subjects / words,
        "telling_words": np.log1p(talk.total(telling)),
        "recurring_subjects": np.log1p(3 * talk.total(telling * np.log(holders)) / np.log(talk.size + 1)),
        "names": np.log1p(talk.counts[KIND["name"]]),
        "figures": np.log1p(talk.counts[KIND["figure"]]),
        "centrality": np.log(central / max(central.mean(), 1e-9) + 0.2),
        "fillers": np.log(np.maximum(corpus.sizes.words / words, 1)),
        "opens_in_lower_case": talk.opens_in_lower_case,
        "has_no_auxiliary": ~talk.has("will would should can have be was let"),
        "recurring_names": np.log1p(talk.total(among("name figure").take(talk.kinds) * np.log(holders))),
        "unfinished": ~corpus.ends_with(".?!"),
        "asks": corpus.ends_with("?"),
    }


def _subject(talk: Talk) -> Features:
    """A decision names what was just talked over, and then the talk leaves it."""
    by_stem, features = talk.stems.transposed(), {}
    sentences, holders = by_stem.columns, by_stem.sizes.repeat(by_stem.sizes)
    uses = np.arange(by_stem.height).repeat(by_stem.sizes) * (talk.size + _TOPIC) + sentences
    places = np.arange(len(uses))
    for name, reach in (("nearby", _STRETCH), ("in_the_topic", _TOPIC)):
        by_chance = holders * min(reach / talk.size, 0.5)
        before = places - uses.searchsorted(uses - reach)
        after = uses.searchsorted(uses + reach, "right") - places - 1
        for side, count in (("before", before), ("after", after)):
            surprise = np.log(np.maximum((count + 0.3) / (by_chance + 0.3), 1))
            features[f"subjects_said_{side}_{name}"] = np.log1p(np.bincount(sentences, surprise, talk.size))
    return features


def _floor(talk: Talk) -> Features:
    """The chair is whoever takes the floor most often."""
    corpus, speaker, documents = talk.corpus, talk.speaker, talk.corpus.spans.document
    opens = np.diff(speaker, prepend=-1) != 0
    turn, taken = opens.cumsum() - 1, np.bincount(speaker, opens)[speaker]
    most = np.zeros(len(corpus.documents))
    np.maximum.at(most, documents, taken)
    sizes = corpus.document_sizes[documents]
    words_before = talk.words.cumsum() - talk.words
    words_before -= words_before[corpus.numbers - corpus.position]
    return {
        "chairs": (taken / most[documents]) ** 2,
        "opens_a_turn": opens,
        "closes_a_turn": np.roll(opens, -1),
        "length_of_the_turn": np.log(np.bincount(turn, talk.words + 1)[turn]) / 2,
        "length_of_the_meeting": np.log(np.maximum(sizes, _TOPIC)),
        "near_the_start": np.exp(-words_before / 200),
        "near_the_end": np.exp((corpus.position / sizes - 1) * 10),
        "share_of_the_way": corpus.position / sizes,
    }


def _sequence(talk: Talk, acts: Acts) -> Features:
    def before(flags: Flags, reach: int) -> Doubles:
        return np.exp((1 - talk.gaps(flags, ahead=True)) / reach)

    def after(flags: Flags, reach: int) -> Doubles:
        return np.exp((1 - talk.gaps(flags, ahead=False)) / reach)

    settles, deciding = acts["we_intend_to_settle"] | talk.has("decided"), talk.has("decide decided")
    return {
        "before_assent": before(acts["assents"], _BESIDE),
        "after_assent": after(acts["assents"], _BESIDE),
        "before_taking_it_up": before(acts["takes_it_up"], _NEAR),
        "before_a_call_for_objections": before(acts["calls_for_objections"], _BESIDE),
        "after_a_call_for_objections": after(acts["calls_for_objections"], _BESIDE),
        "before_moving_on": before(acts["moves_on"], _STRETCH),
        "after_moving_on": after(acts["moves_on"], _STRETCH),
        "before_settling": before(settles, _NEAR),
        "after_settling": after(settles, _NEAR),
        "before_a_but": before(talk.says("opening", "but not"), _BESIDE),
        "amid_talk_of_deciding": np.maximum(before(deciding, _STRETCH), after(deciding, _STRETCH)),
        "finishes_a_we": np.roll(talk.corpus.ends_with("…") & talk.has("we") & (talk.brevity == 1), 1),
    }
