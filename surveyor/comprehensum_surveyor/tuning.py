"""Surveyor's constants. The paper gives no values. `subtopics.py` holds those that bound time and memory."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    transitions: bool = True  # off in `midc-only`
    contexts: bool = True  # off in `hmm-only`
    reader: bool = True  # off in both: they leave out what the paper does not have
    max_context: int | None = None
    neighbours: int = 12  # of each sentence, in the lexical network
    transition_smoothing: float = 0.5  # δ
    bigram_smoothing: float = 500.0  # β
    unigram_smoothing: float = 1000.0  # μ
    evidence: float = 0.5  # words are not independent: at full weight they would drown the transitions
    opening_power: float = 0.5  # of earliness in its paper, in the opening subtopic
    citing: float = 1.5  # for a sentence that says whose work it reports
    own_work: float = 0.5  # for one that follows its paper's first word about itself
    unsaid_power: float = 3.0  # a subtopic's most central sentences are often paraphrases
    least_share: float = 2.5  # sentences, so that a subtopic makes a paragraph
    least_paragraphs: int = 4  # unless the budget is too short for that
    room_to_open: float = 1.5  # sentences, for a new paragraph
    scrap: float = 0.02  # of the budget: it would go to a sentence whose only merit is that it is short
    bears_on_focus: float = 0.25  # in `c-lexrank`, of the weight of the community that does so most
    # With the reader:
    finalists: int = 24
    finalists_a_pick: float = 4.0
    finalist_openers: int = 6
    scouting: float = 2.0  # the power of being flawless, in choosing finalists
    opens_power: float = 3.0
    opener_salience: float = 0.3  # a power
    opener_caution: float = 1.0  # the power of being flawless, in the opener
    caution: float = 4.0  # and in the rest
    repeats: float = 0.5  # the weight of the chance of restating, against that of another flaw
    needs_context: float = 0.2  # the chance of a loose reference at which a sentence brings its context
    least_clean: float = 0.75  # the chance of being flawless, as a share of that of the `cleanest` few
    cleanest: int = 4
    lengths: tuple[int, int] = (25, 75)  # sentences. Between them that bar falls to 0, and `caution` to 1
    unsaid_power_with_reader: float = 1.0  # it knows a repeat when it sees one
    offer_power_with_reader: float = 1.0  # in place of 2: an offer then holds `caution` too
    latest: float = 8.0  # the bonus of an opener with a newest figure that every source tracks
    tracked: float = 0.15  # the share of sources that give a figure whose newest value must be told
    newest: float = 0.3  # of the sentences, at most, for such figures
    growth: float = 1.15  # of a draft, between readings
