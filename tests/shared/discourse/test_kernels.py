import numpy as np
import pytest

from comprehensum_shared.arrays import pointers
from comprehensum_shared.discourse.antecedents import CHOICE, describe_choices
from comprehensum_shared.discourse.cue_columns import CUE, describe_cues
from comprehensum_shared.discourse.cues import find_cues
from comprehensum_shared.discourse.linear import FEATURES, Templates
from comprehensum_shared.discourse.midc import midc
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.discourse.phrases import SETTINGS, Trait, find_phrases
from comprehensum_shared.discourse.tagger import TAGS, Tag
from comprehensum_shared.discourse.weights import MODEL
from comprehensum_shared.discourse.words import CAPITALIZED, CAPITALS, DIGITS, LOWER, SYMBOL
from comprehensum_shared.kernels.crf import marginals
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document
from naive import cues as naive_cues
from naive import discourse as naive


def discourse_of(*sentences):
    return Discourse(Corpus.build([Document.from_sentences("a", sentences)], "en"))


@pytest.mark.parametrize("limit", [0, 1, 3, 10**9])
@pytest.mark.parametrize("seed", range(5))
def test_contexts_are_the_nearest_part_of_the_closure(seed, limit):
    random = np.random.default_rng(seed)
    links = [np.flatnonzero(random.random(s) < 0.25).tolist() for s in range(24)]
    targets = np.array([target for row in links for target in row], np.int32)
    (bounds, members), complete = midc(Runs(pointers(np.array([len(row) for row in links])), targets), limit)
    for sentence in range(len(links)):
        whole = sorted(naive.closure(links, sentence))
        assert (
            members[bounds[sentence] : bounds[sentence + 1]].tolist() == whole[max(len(whole) - limit, 0) :]
        )
        assert complete[sentence] == (len(whole) <= limit)


@pytest.mark.parametrize("seed", range(5))
def test_marginals_equal_the_sum_over_labellings(seed):
    random = np.random.default_rng(seed)
    scores, transitions = random.normal(0, 2, 12).astype(np.float32), random.normal(size=(2, 2))
    position = np.array([*range(7), 0, *range(4)], np.int32)
    expected = np.concatenate([naive.marginals(chain, transitions) for chain in np.split(scores, [7, 8])])
    assert marginals(scores, transitions, position) == pytest.approx(expected, abs=1e-5)


def test_marginals_survive_a_long_chain_of_extreme_scores():
    scores = np.repeat(np.array([900, -900], np.float32), 50_000)
    found = marginals(scores, np.eye(2, dtype=np.float32), np.arange(len(scores), dtype=np.int32))
    assert found == pytest.approx((scores > 0).astype(float), abs=1e-6)


def test_tagger_equals_the_naive_one():
    vocabulary = "The ferry’s pilots , who Ada said were late left 12 piers in fog . NATO it".split()  # noqa: SIM905
    random = np.random.default_rng(0)
    discourse = discourse_of(*(" ".join(random.choice(vocabulary, size)) for size in range(1, 20)))
    parse = discourse.parse(0, 19)
    assert parse.tags.tolist() == naive.tags(parse.passage.forms, parse.words, MODEL.load())


def test_tagger_reads_a_plain_sentence():
    tags = discourse_of("The old engines failed in Norway.").parse(0, 1).tags[1:-1]
    names = " ".join(Tag(tag).name for tag in tags)
    assert names == "DETERMINER ADJECTIVE THINGS VERB PREPOSITION NAME PUNCTUATION"


@pytest.mark.parametrize("seed", range(5))
def test_phrases_equal_the_naive_ones(seed):
    random = np.random.default_rng(seed)
    tags = np.array([0, *random.integers(0, TAGS, 200), 0], np.uint8)
    stems = random.integers(-1, 12, len(tags)).astype(np.int32)
    edges = np.flatnonzero(tags == 0)
    horizons = edges[np.maximum(np.arange(len(edges) - 1) - 1, 0)]
    phrases = find_phrases(tags, np.zeros_like(tags), stems, 12, np.zeros(SETTINGS + 1, np.uint8), horizons)
    for at in np.flatnonzero(tags):
        assert (phrases.setting[at] >= 0) == naive.ends_phrase(tags, at)
        assert phrases.earlier[at] == naive.last_use(tags, stems, at, as_head=True)
        assert phrases.echo[at] == naive.last_use(tags, stems, at, as_head=False)
        sentence = tags[np.flatnonzero(tags[:at] == 0)[-1] : at + 1]
        verbs = np.isin(sentence[:-1], [Tag.VERB, Tag.AUXILIARY]).sum()
        assert bool(phrases.met[at] & Trait.VERB) == (verbs > 0)
        assert bool(phrases.met_twice[at] & Trait.VERB) == (verbs > 1)
        number = np.searchsorted(edges, at) - 1
        topics = (naive.is_topic(tags, stems, k, horizons[number]) for k in range(edges[number] + 1, at))
        assert bool(phrases.met[at] & Trait.TOPIC) == any(topics)
        assert tags[at : phrases.head[at] + 1].all()


def test_spellings_agree_where_the_letters_do():
    forms = ["walking", "Walking", "WALKING", "talking", "sing", "’", "'", "42"]
    words = discourse_of(" ".join(forms)).words
    assert words.shape[:-1].tolist() == [LOWER, CAPITALIZED, CAPITALS, LOWER, LOWER, SYMBOL, SYMBOL, DIGITS]
    plain = [form.lower().replace("’", "'") for form in forms]
    for a in range(len(forms)):
        for b in range(len(forms)):
            assert (words.spellings[a, 0] == words.spellings[b, 0]) == (plain[a] == plain[b])
    assert (words.spellings[0, 1:5] == words.spellings[4, 1:5]).tolist() == [True, True, True, False]


def test_a_feature_depends_on_its_template_and_columns_alone():
    a, b = np.random.default_rng(0).integers(0, 6, (2, 300))
    templates, weights = Templates("a b a+b"), np.random.default_rng(1).random(FEATURES, np.float32)
    features = templates.features(items := templates.records(len(a), a=a, b=b))
    assert templates.score(items, weights) == pytest.approx(weights[features].sum(axis=0))
    assert features.min() >= 0 and features.max() < FEATURES
    meanings = [*(("a", x) for x in a), *(("b", y) for y in b), *zip(a, b, strict=True)]
    assert (
        len(set(zip(meanings, features.ravel(), strict=True)))
        == len(set(meanings))
        == len(np.unique(features))
    )


@pytest.mark.parametrize("seed", range(3))
def test_cues_and_their_choices_equal_the_naive_ones(seed):
    random = np.random.default_rng(seed)
    pieces = (  # noqa: SIM905
        "The pilot|the ferry|the ferries|these gauges|such gauges|this year|the keel of|Ada|Mr Holt|he|her|"
        "It|they|, she said .|however|and|that|is hard to say whether|sank|were late|“|;|,|."
    ).split("|")
    texts = [[" ".join(random.choice(pieces, random.integers(1, 7))) for _ in range(n)] for n in (90, 1, 9)]
    documents = [Document.from_sentences("a", each, np.arange(len(each)) // 3) for each in texts]
    parse = Discourse(Corpus.build(documents, "en")).parse(0, 100)
    cues = describe_cues(parse, np.concatenate(find_cues(parse)))
    for cue, choices in zip(cues, describe_choices(parse, cues).T, strict=True):
        expected = naive_cues.cue(parse, cue["at"])
        assert dict(zip(CUE.names, cue.item(), strict=True)) == expected
        named = [dict(zip(CHOICE.names, choice.item(), strict=True)) for choice in choices]
        assert named == naive_cues.choices(parse, expected)


@pytest.mark.parametrize("text", ["Then the WHO sent IT staff to the US.", "TELL US WHO SENT IT."])
def test_remembered_scores_equal_fresh_ones(text):
    discourse = Discourse(Corpus.build([Document("a", text)], "en"))
    weights, scores = discourse._scored
    assert np.array_equal(scores, weights.tagger.score(discourse.words.spellings))
