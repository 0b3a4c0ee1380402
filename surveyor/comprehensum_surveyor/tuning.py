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
    finalists_a_pick: float = 3.0
    finalist_openers: int = 6
    scouting: float = 2.0  # the power of being flawless, in choosing finalists
    opens_power: float = 5.0
    opener_salience: float = 0.2  # a power
    opener_exponent: float = 0.3  # of its cost
    caution: float = 6.0  # the power of being flawless
    repeats: float = 3.0  # and the power of restating nothing
    worst_repeats: tuple[float, float] = (0.4, 0.7)  # the chance of restating that is too much, at `lengths`
    needs_context: float = 0.2  # the chance of a loose reference at which a sentence brings its context
    least_clean: float = 0.75  # the chance of being flawless, as a share of that of the `cleanest` few
    cleanest: int = 4
    lengths: tuple[int, int] = (450, 1800)  # words. Between them that bar falls to 0, and `caution` to 1
    unsaid_power_with_reader: float = 1.0  # it knows a repeat when it sees one
    latest: float = 8.0  # the bonus of an opener with a newest figure that every source tracks
    tracked: float = 0.15  # the share of sources that give a figure whose newest value must be told
    newest: float = 0.3  # of the sentences, at most, for such figures
    growth: float = 1.15  # of a draft, between readings
    # Of papers:
    least_clean_in_papers: float = 0.83  # their contributions fill the room that this leaves
    defines: float = 0.3  # the chance of opening well, at which a definition is the topic's
    motivates: float = 0.3  # and of stating the papers' topic, at which "X is important" is said of it
    claims: int = 6  # of each paper's first words about itself, among which its contribution is sought
    thrifts: tuple[float, ...] = (0.2, 1.0)  # powers of a contribution's cost, tried until every paper's fits
    dangling: float = 0.3  # a factor for one that speaks of "this problem", and cannot bring it
    least_contribution: float = 0.02  # the chance below which "we" is no claim, as in a word of thanks
    least_background: float = 2.0  # sentences, where that lets every paper in
    contribution_lengths: tuple[int, int] = (12, 22)  # sentences: a paragraph or two, and a page
    contribution_shares: tuple[float, float] = (0.6, 0.85)  # of the budget at each, where papers are too many
    contribution_focus: float = 0.3  # the least relevance and novelty of one
    sequels: int = 3  # sentences after one
