"""Surveyor beside its ablations and baselines: quality, what the content model learned, and speed.

python bench/surveyor.py DATA [comparison] [ordering] [speed] [growth]
"""

import argparse
import tracemalloc
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import mean

import numpy as np
from hmmlearn._hmmc import forward_log

import comprehensum as cs
from common import best_time, clusters_of, duration, print_table, recombined, sumy_summary, tuned
from comprehensum.evaluation import evaluate
from comprehensum.evaluation.dangling import dangling_rate, read_labelled
from comprehensum.readers.datasets.clusters import Cluster
from comprehensum_shared.arrays import Ints
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor import content_model, subtopics
from comprehensum_surveyor.emissions import log_emissions, read_bigrams
from comprehensum_surveyor.tuning import Tuning

STRATEGIES = ("hmm-midc", "hmm-only", "midc-only", "c-lexrank", "lexrank")
PLAIN_WALK = "hmm-midc, no reader"
"""The paper's system, from which each ablation takes one part."""
CHARS, GUM_WORDS, SHUFFLES = 2000, 100, 20


def summary_by(strategy: str, documents: Sequence[cs.Document], amount: int, unit: str) -> cs.Summary:
    if strategy == PLAIN_WALK:
        return tuned(documents, "hmm-midc", amount, unit=unit, reader=False, verbatim=True)
    return cs.summarize(documents, strategy, **{unit: amount})


def comparison(topics: list[Cluster], options: argparse.Namespace) -> None:
    """The paper's Table 7, with measures of coherence in place of its assessors."""
    labelled = list(read_labelled(options.data / f"{options.labelled}.jsonl"))
    scores = {}

    def row(strategy: str) -> list[str]:
        def run() -> dict[str, cs.Summary]:
            return {topic.id: summary_by(strategy, topic.documents, CHARS, "chars") for topic in topics}

        surveys = run()
        scored = scores[strategy] = evaluate(topics, surveys, chars=CHARS, rouge_l=False)
        short = [summary_by(strategy, [item.document], GUM_WORDS, "words") for item in labelled]
        return [
            strategy,
            f"{100 * scored.rouge1.recall.mean:.2f}",
            f"{100 * scored.rouge2.recall.mean:.2f}",
            f"{mean(survey.comprehensibility for survey in surveys.values()):.2f}",
            f"{mean(len({s.document for s in survey.sentences}) for survey in surveys.values()):.1f}",
            f"{mean(len(survey.text) for survey in surveys.values()) / CHARS:.1%}",
            duration(best_time(run, 3) / len(topics)),
            f"{dangling_rate(labelled, short):.1%}",
        ]

    names = STRATEGIES[0], PLAIN_WALK, *STRATEGIES[1:], "lead"
    header = ["Strategy", "ROUGE-1", "ROUGE-2", "Comprehensibility", "Sources", "Filled", "Time a topic"]
    print_table([*header, f"Dangling, {options.labelled}"], map(row, names))
    for metric in ("rouge1", "rouge2"):
        gap = scores["hmm-midc"].minus(scores["c-lexrank"], metric)
        print(
            f"hmm-midc − c-lexrank, {metric}: {100 * gap.mean:+.2f} "
            f"(95% interval {100 * gap.low:+.2f} to {100 * gap.high:+.2f})"
        )


def fitted(corpus: Corpus, sentences: Ints) -> content_model.ContentModel:
    communities = subtopics.communities(Space(corpus.vectors), sentences, Tuning.neighbours)
    return content_model.fit(corpus, sentences, communities, Tuning())


def order_scores(corpus: Corpus, seen: Ints, labels: Ints, unseen: Ints, orders: list[Ints]) -> list[float]:
    """The log likelihood of a document that the model has not seen, in each order of its sentences."""
    states, count = content_model.as_states(labels)
    text = read_bigrams(corpus, np.concatenate([seen, unseen]))
    uncounted = np.pad(states, (0, len(unseen)), constant_values=-1)
    emissions = log_emissions(text, np.array([len(seen), len(uncounted)]), uncounted, count, Tuning())
    chain = content_model.count_transitions(corpus, seen, states, count, Tuning())
    evidence = Tuning.evidence * emissions[len(seen) :]
    return [forward_log(chain[0], chain[1:], evidence[order])[0] for order in orders]


def ordering(topics: list[Cluster], options: argparse.Namespace) -> None:
    """Fit without one document, and ask whether its true order is likelier than a shuffle. Ties lose.

    Only the vocabulary and its idf, which are blind to order, have seen that document.
    """
    chance, wins, moved, total = np.random.default_rng(0), [], 0, 0
    for topic in topics:
        corpus = Corpus.build(topic.documents)
        every = np.arange(len(corpus), dtype=np.int32)
        moved += fitted(corpus, every).moved
        total += len(corpus)
        for document in np.flatnonzero(corpus.document_sizes > 1):
            unseen, seen = (every[(corpus.spans.document == document) == held] for held in (True, False))
            orders = [np.arange(len(unseen))]
            while len(orders) <= SHUFFLES:
                if ((order := chance.permutation(len(unseen))) != orders[0]).any():
                    orders.append(order)
            model = fitted(corpus, seen)
            true, *shuffled = order_scores(corpus, seen, model.labels, unseen, orders)
            wins += [true > score for score in shuffled]
    print(f"\nThe true order of a held-out document wins {np.mean(wins):.1%} of {len(wins):,} pairs.")
    print(f"Re-estimation moves {moved:,} of {total:,} labels ({moved / total:.1%}).")


def speed(topics: list[Cluster], options: argparse.Namespace) -> None:
    """From raw text in a warm process, on the topic nearest to 400 sentences."""
    sizes = {topic.id: len(Corpus.build(topic.documents)) for topic in topics}
    topic = min(topics, key=lambda topic: abs(sizes[topic.id] - 400))
    peer = best_time(partial(sumy_summary, [document.text for document in topic.documents], 12), 4)
    print(f"\n{topic.id}, {sizes[topic.id]} sentences: sumy's LexRank takes {duration(peer)}.")
    times = {
        name: best_time(partial(cs.summarize, topic.documents, name, chars=CHARS), 10) for name in STRATEGIES
    }
    rows = ([name, duration(seconds), f"{peer / seconds:.0f}×"] for name, seconds in times.items())
    print_table(["Strategy", "Time", "Faster than sumy"], rows)


def growth(topics: list[Cluster], options: argparse.Namespace) -> None:
    """Time and peak allocation as the input grows tenfold. The input is a seeded recombination."""
    real = [document for topic in topics for document in topic.documents]
    inputs = {
        size: recombined(real, size) for size in (400 * 10**power for power in range(options.steps + 1))
    }

    def rows() -> Iterator[list[str]]:
        for strategy in STRATEGIES:
            cells, before = [strategy], None
            for documents in inputs.values():
                run = partial(cs.summarize, documents, strategy, chars=CHARS)
                seconds = best_time(run, 5, 3)
                tracemalloc.start()
                run()
                peak = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
                ratios = f" ({seconds / before[0]:.1f}×, {peak / before[1]:.1f}×)" if before else ""
                cells.append(f"{duration(seconds)}, {peak / 1e6:.1f} MB{ratios}")
                before = seconds, peak
            yield cells

    print_table(["Strategy", *(f"{size:,} sentences" for size in inputs)], rows())


PARTS = {part.__name__: part for part in (comparison, ordering, speed, growth)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the data sets")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--topics", default="acl-topics", help="the clusters to survey")
    parser.add_argument("--labelled", default="gum-dev", help="the documents to count dangling references in")
    parser.add_argument("--steps", type=int, default=2, help="how many times the input grows tenfold")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    topics = clusters_of(options.data, options.topics)
    for strategy in STRATEGIES:
        cs.summarize(topics[0].documents, strategy)
    for name in options.parts or PARTS:
        PARTS[name](topics, options)


if __name__ == "__main__":
    main()
