"""The independence CRF and the discourse links, against GUM's labels.

python bench/independence.py gum-train.jsonl gum-dev.jsonl
"""

import argparse
from pathlib import Path

import numpy as np

from comprehensum.evaluation.dangling import read_labelled
from comprehensum.training.independence import figures, train
from comprehensum.training.validation import precision_and_recall
from comprehensum_shared.discourse.independence import Crf, independence
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.text.corpus import Corpus

Pairs = set[tuple[int, int]]
CONTEXT_LIMIT = 3


def load(path: Path) -> tuple[Corpus, list[set[int]]]:
    """The corpus, and the sentences that each of its sentences needs."""
    labelled = list(read_labelled(path))
    corpus = Corpus.build([item.document for item in labelled], "en")
    starts = corpus.document_bounds.tolist()
    return corpus, [{starts[d] + t for t in needs} for d, item in enumerate(labelled) for needs in item.needs]


def show_crf(name: str, result: dict[str, float]) -> None:
    print(f"| {name} |", *(f"{value:.3f} |" for value in result.values()))


def literal_entity_rule(discourse: Discourse) -> Pairs:
    """The paper's rule as printed: link to the last sentence that shares a subject or object noun."""
    corpus = discourse.corpus
    parse = discourse.parse(0, len(corpus))
    stems = parse.words.stem[parse.passage.forms]
    nouns = np.flatnonzero((parse.phrases.setting >= 0) & (stems >= 0) & ~corpus.vocabulary.is_stop[stems])
    sentences = parse.passage.sentence[nouns].tolist()
    entities = list(zip(corpus.spans.document[sentences].tolist(), stems[nouns].tolist(), strict=True))
    prominent = {entity for entity, role in zip(entities, parse.role_at(nouns), strict=True) if role}
    last_seen: dict[tuple[int, int], int] = {}
    pairs = set()
    for sentence, entity in zip(sentences, entities, strict=True):
        if entity in prominent and last_seen.get(entity, sentence) < sentence:
            pairs.add((sentence, last_seen[entity]))
        last_seen[entity] = sentence
    return pairs


def show_links(discourse: Discourse, needs: list[set[int]]) -> None:
    actual = {(sentence, target) for sentence, targets in enumerate(needs) for target in targets}
    rules: dict[str, Pairs] = {"coreference": set(), "connective": set(), "entity": set()}
    for sentence in range(len(needs)):
        for target, cause, _ in discourse.explain(sentence):
            rules[cause].add((sentence, target))
    rules["all three"] = set().union(*rules.values())
    rules["entity, as printed in the paper (not used)"] = literal_entity_rule(discourse)
    print(f"\n| Rule | Links | Precision | Recall of all {len(actual)} needs |\n|---|---|---|---|")
    for name, pairs in rules.items():
        precision, recall = precision_and_recall(pairs, actual)
        print(f"| {name} | {len(pairs)} | {precision:.3f} | {recall:.3f} |")


def show_contexts(discourse: Discourse, needs: list[set[int]]) -> None:
    (bounds, members), complete = discourse.contexts(CONTEXT_LIMIT)
    missed = np.array(
        [bool(needed - set(members[bounds[s] : bounds[s + 1]])) for s, needed in enumerate(needs)]
    )
    print(f"\n| MIDCs of up to {CONTEXT_LIMIT} more | Share of sentences | Mean context | Miss a need |")
    print("|---|---|---|---|")
    for most in (1.0, 0.3, 0.15):
        kept = complete & (discourse.risk <= most)
        size = np.diff(bounds)[kept].mean()
        print(f"| risk ≤ {most} | {kept.mean():.3f} | {size:.2f} | {missed[kept].mean():.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("dev", type=Path)
    paths = parser.parse_args()
    training = list(read_labelled(paths.train))
    corpus, needs = load(paths.dev)
    discourse, independent = Discourse(corpus), np.array([not targets for targets in needs])

    print("| CRF | Precision | Recall | F | Accuracy |\n|---|---|---|---|---|")
    for name in ("paper", "cues"):
        arrays, _, crossed = train(training, paper=name == "paper")
        show_crf(f"{name}, cross-validated", crossed)
        show_crf(f"{name}, dev", figures(Crf(arrays).probabilities(discourse), independent))
    shipped = independence(discourse)
    assert shipped is not None
    show_crf("shipped, dev", figures(shipped, independent))
    show_links(discourse, needs)
    show_contexts(discourse, needs)


if __name__ == "__main__":
    main()
