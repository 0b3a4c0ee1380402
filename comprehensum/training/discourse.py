"""Fit the discourse model to annotated documents.

Each stage learns from what the stage before it says of documents that it has not seen, since that is
what it will be given in use.
"""

from bisect import bisect_right
from collections.abc import Sequence
from zlib import crc32

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from comprehensum.readers.datasets.conllu import Annotated
from comprehensum.training.tagger import fit_roles, fit_tagger, indicator_matrix
from comprehensum.training.validation import FOLDS, Trained, folds, precision_and_recall
from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints
from comprehensum_shared.discourse import antecedents, cues
from comprehensum_shared.discourse.cue_columns import describe_cues
from comprehensum_shared.discourse.cues import Kind, find_cues
from comprehensum_shared.discourse.linear import FEATURES, Column
from comprehensum_shared.discourse.links import LinkTable, read
from comprehensum_shared.discourse.passage import Parse, Passage
from comprehensum_shared.discourse.phrases import SETTINGS
from comprehensum_shared.discourse.tagger import Tagger
from comprehensum_shared.discourse.words import word_traits
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.corpus import Corpus

_FEWEST_SENTENCES = 2 * FOLDS
_CUE_PENALTY, _ANTECEDENT_PENALTY = 2.5, 5.0


def fingerprints(corpus: Corpus) -> Column:
    """A number that tells each sentence, after the one before it, from any other."""
    texts = [corpus.text(sentence) for sentence in range(len(corpus))]
    pairs = (f"{texts[s - 1] if corpus.position[s] else ''}\n{text}" for s, text in enumerate(texts))
    return np.array([crc32(pair.encode(errors="replace")) for pair in pairs], np.uint32)


def train(annotated: Sequence[Annotated]) -> Trained:
    if sum(len(item.labels) for item in annotated) < _FEWEST_SENTENCES:
        raise InputError(f"training needs at least {_FEWEST_SENTENCES} annotated sentences")
    corpus = Corpus.build([item.document for item in annotated], "en")
    words = word_traits(corpus.vocabulary)
    passage = Passage.cut(corpus, words, 0, len(corpus))
    true_tags, true_roles, reaches = _align(annotated, corpus, passage)
    _require_examples(passage, reaches)
    fold = folds(corpus)
    token_fold = fold.take(passage.sentence, mode="clip")

    tags = np.zeros_like(true_tags)
    for held in np.unique(fold):
        tagger = Tagger(*fit_tagger(passage.forms, words, true_tags, token_fold != held))
        tags = np.where(
            token_fold == held, tagger.tag(passage.forms, words, tagger.score(words.spellings)), tags
        )
    settings = Parse.scan(passage, words, tags, np.zeros(SETTINGS + 1, np.uint8)).phrases.setting
    parse = Parse.scan(passage, words, tags, fit_roles(settings, true_roles))

    held_out, predicted = np.zeros(len(corpus), np.float32), set[tuple[int, int]]()
    for held in np.unique(fold):
        tables = _fit_tables(parse, reaches, token_fold != held)
        reading = read(parse, tables[:-1], tables[-1])
        held_out[fold == held] = reading.pointing[fold == held]
        predicted |= {link for link in _links(reading) if fold[link[0]] == held}
    actual = {(passage.sentence[at], reaches[at]) for at in np.flatnonzero(reaches)}

    everything = np.ones(len(tags), np.bool_)
    weights = _fit_tables(parse, reaches, everything).ravel()
    spellings, spelling_weights, history_weights = fit_tagger(passage.forms, words, true_tags, everything)
    arrays = {
        "spellings": spellings,
        "spelling_weights": spelling_weights,
        "history_weights": history_weights,
        "roles": parse.roles,
        "features": np.flatnonzero(weights),
        "weights": weights[weights != 0],
        "fingerprints": fingerprints(corpus),
        "held_out": held_out,
    }
    accuracy = float((tags == true_tags)[passage.forms != words.edge].mean())
    precision, recall = precision_and_recall(predicted, actual)
    figures = {"tag accuracy": accuracy, "link precision": precision, "link recall": recall}
    return Trained(arrays, f"{len(corpus):,} sentences", figures)


def _align(annotated: Sequence[Annotated], corpus: Corpus, passage: Passage) -> tuple[Column, Column, Column]:
    """Each token's tag, role and reach: those of the annotated word in which it starts."""
    table = np.zeros((len(passage.forms), 3), np.int32)
    for sentence in range(len(corpus)):
        item = annotated[corpus.spans.document[sentence]]
        labels, text = item.labels[corpus.position[sentence]], corpus.text(sentence)
        starts, end = [label.start for label in labels], 0
        for at in range(passage.edges[sentence] + 1, passage.edges[sentence + 1]):
            form = corpus.vocabulary.forms[passage.forms[at]]
            start = text.index(form, end)
            label, end = labels[bisect_right(starts, start) - 1], start + len(form)
            table[at] = label.tag, label.role, label.reach * (label.start == start)
    return table[:, 0].astype(np.uint8), table[:, 1].astype(np.uint8), table[:, 2]


def _require_examples(passage: Passage, reaches: Ints) -> None:
    kinds = cues.KIND_OF[passage.groups[reaches > 0]]
    for kind in Kind:
        if kind not in kinds:
            field = "PDTB" if kind == Kind.CONNECTIVE else "Entity"
            raise InputError(
                f"no {kind.name.lower()} cue points to an earlier sentence; "
                f"training needs examples, annotated with {field}= as in GUM"
            )


def _links(reading: LinkTable) -> list[tuple[int, int]]:
    return list(zip(np.arange(len(reading.counts)).repeat(reading.counts), reading.gaps, strict=True))


def _fit_tables(parse: Parse, reaches: Ints, used: Flags) -> Floats:
    # In a document's first sentence nothing can point back, however much it seems to.
    used = used & (parse.passage.reach.take(parse.passage.sentence, mode="clip") > 0)
    found, tables = [at[used[at]] for at in find_cues(parse)], []
    for kind, at in zip(Kind, found, strict=True):
        features = cues.TEMPLATES[kind].features(describe_cues(parse, at))
        # The choice is between staying inside, which has no features, and pointing outside.
        choices = np.stack([np.full_like(features, FEATURES), features], axis=1)
        tables.append(_fit_choices(choices, np.ones((2, len(at)), np.bool_), reaches[at] > 0, _CUE_PENALTY))
    at = np.concatenate(found)
    at = at[reaches[at] > 0]
    targets = antecedents.describe_choices(parse, describe_cues(parse, at))
    right = targets["gap"] == reaches[at]
    right[-1] = ~right.any(axis=0)
    features = antecedents.TEMPLATES.features(targets)
    tables.append(_fit_choices(features, targets["possible"] > 0, right.argmax(axis=0), _ANTECEDENT_PENALTY))
    return np.array(tables)


def _fit_choices(features: Ints, possible: Flags, chosen: Column, penalty: float) -> Floats:
    """A conditional logit with an L2 penalty. `features` is templates by choices by cases."""
    table = np.zeros(FEATURES + 1, np.float32)
    if not len(chosen):
        return table[:FEATURES]
    met, columns = np.unique(features.reshape(len(features), -1).T, return_inverse=True)
    matrix = indicator_matrix(columns, len(met))[:, met < FEATURES]
    right = np.arange(len(possible))[:, None] == chosen

    def loss(weights: Doubles) -> tuple[float, Doubles]:
        logs = log_softmax(np.where(possible, (matrix @ weights).reshape(possible.shape), -np.inf), axis=0)
        gradient = matrix.T @ (np.exp(logs) - right).ravel() + penalty * weights
        return penalty * (weights @ weights) / 2 - logs[right].sum(), gradient

    table[met[met < FEATURES]] = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x
    return table[:FEATURES]
