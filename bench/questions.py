"""How often a short extract keeps the answer to a question, beside bm25s and MiniLM, and how long it takes.

python bench/questions.py DATA FILES

DATA holds questions/*.jsonl, long-documents.jsonl and the sets that marks/questions.jsonl names. Their files
are in FILES. Each set of questions, and each half of the marked inputs, is scored by a fit on all the rest.
"""

import argparse
import logging
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import bm25s
import numpy as np
import Stemmer
from sklearn.metrics import roc_auc_score

import comprehensum as cs
from common import best_time, duration, print_table
from comprehensum.encoder import load_encoder
from comprehensum.readers.datasets.marks import checksum
from comprehensum.readers.datasets.questions import Question, read_questions
from comprehensum.training.asking import examples_of, phrase_form
from comprehensum.training.named import finder
from comprehensum.training.relevance import fit
from comprehensum_shared.kernels.matching import unit
from comprehensum_shared.signals.questions.model import MODEL

SETS, LONG, TOPICS = (
    ("nq", "hotpot", "xquad", "musique"),
    "long-documents",
    ("duc2007", "tac2009", "qmsum-val"),
)
MARKED, KINDS = "marked", ("plain", "reworded", "topic")
RATIOS, LONG_WORDS, MARKED_WORDS = (0.05, 0.1, 0.2), 80, 100
MINILM = "Xenova/all-MiniLM-L6-v2"
STEMMER, VECTORS = Stemmer.Stemmer("english"), {}

Extract = tuple[list[str], float]
"""Sentences, and a score for whether they answer."""


def remembered(texts: Sequence[str]) -> Any:
    if new := [text for text in dict.fromkeys(texts) if text not in VECTORS]:
        VECTORS.update(zip(new, load_encoder(MINILM)(new), strict=True))
    return np.array([VECTORS[text] for text in texts])


def bm25(texts: list[str], query: str) -> Any:
    tokenize, index = partial(bm25s.tokenize, stemmer=STEMMER, show_progress=False), bm25s.BM25()
    index.index(tokenize(texts), show_progress=False)
    words = tokenize(query, return_ids=False)[0]
    return index.get_scores(words) if words else np.zeros(len(texts))


class Split:
    """The peers are given our sentences, so only the ranking differs."""

    def __init__(self, documents: Sequence[cs.Document]) -> None:
        sentences, passages = cs.analyze(documents).sentences, dict[tuple[int, int], list[str]]()
        self.texts, keys = [sentence.text for sentence in sentences], []
        for each in sentences:
            keys.append(
                (each.document_index, documents[each.document_index].text.rfind("\n\n", 0, each.start))
            )
            passages.setdefault(keys[-1], [each.heading or each.title or ""]).append(each.text)
        numbers = {key: number for number, key in enumerate(passages)}
        self.passages, self.owners = (
            [" ".join(each) for each in passages.values()],
            [numbers[k] for k in keys],
        )
        self.words = [len(text.split()) for text in self.texts]

    def by_bm25(self, query: str) -> tuple[Any, float]:
        own, around = bm25(self.texts, query), bm25(self.passages, query)[self.owners]
        return own / max(own.max(), 1e-9) + around / max(around.max(), 1e-9), own.max()

    def by_minilm(self, query: str, encode: Callable[[list[str]], Any] = remembered) -> tuple[Any, float]:
        vectors = unit(encode([query, *self.texts]))
        return (cosines := vectors[1:] @ vectors[0]), cosines.max()

    def best(self, scores: Any, words: int) -> Iterator[str]:
        for at in np.argsort(-scores, kind="stable"):
            if self.words[at] <= words:
                words -= self.words[at]
                yield self.texts[at]


def ours(question: Question, split: Split, words: int, models: Path, **options: Any) -> Extract:
    try:
        summary = cs.summarize(
            question.documents, query=question.query, words=words, models=models, **options
        )
    except (cs.NotFoundError, cs.BudgetError):
        return [], 0
    return [sentence.text for sentence in summary.sentences], summary.confidence or 0


def peer(rank: Callable[..., Any], question: Question, split: Split, words: int, models: Path) -> Extract:
    scores, best = rank(split, question.query)
    return list(split.best(scores, words)), best


SYSTEMS = {
    "Comprehensum": ours,
    "with `--encoder`": partial(ours, encoder=remembered),
    "bm25s, on sentences and passages": partial(peer, Split.by_bm25),
    "MiniLM, on sentences": partial(peer, Split.by_minilm),
}


def holds(question: Question, sentences: list[str]) -> bool:
    return any(phrase_form(each) in phrase_form(text) for each in question.answers for text in sentences)


def time_calls(questions: list[Question]) -> None:
    """Each call has another input, so that none is served from the last."""
    splits = [(question, Split(question.documents)) for question in questions]
    sized = [pair for pair in splits if 900 <= sum(pair[1].words) <= 1100][:40]
    calls = {
        "Comprehensum, from raw text": lambda q, _: cs.summarize(q.documents, query=q.query, ratio=0.1),
        "Comprehensum, verbatim": lambda q, _: cs.summarize(
            q.documents, query=q.query, ratio=0.1, verbatim=True
        ),
        "bm25s, given the sentences": lambda q, split: split.by_bm25(q.query),
        "MiniLM, given the sentences": lambda q, split: split.by_minilm(q.query, load_encoder(MINILM)),
    }
    times = {name: best_time(lambda c=call: [c(*pair) for pair in sized]) for name, call in calls.items()}
    again = (partial(cs.summarize, q.documents, query=q.query, ratio=0.1) for q, _ in sized)
    times["Comprehensum, a second question"] = sum(map(best_time, again))
    slowest = times["MiniLM, given the sentences"]
    rows = ((name, duration(time / len(sized)), f"{slowest / time:.1f}×") for name, time in times.items())
    print_table(("A warm call on 1,000 words", "Time", "Faster than MiniLM"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("files", type=Path)
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    paths = {
        name: arguments.data / ("questions" * (name in SETS)) / f"{name}.jsonl"
        for name in (*SETS, LONG, *TOPICS)
    }
    paths[MARKED] = Path(__file__).with_name("marks") / "questions.jsonl"
    sets = {n: list(read_questions(p, finder(p, arguments.data, arguments.files))) for n, p in paths.items()}
    examples = {name: list(examples_of(questions)) for name, questions in sets.items()}
    inputs = {id(question.documents): question.documents for each in sets.values() for question in each}
    split_of = cache(lambda key: Split(inputs[key]))
    with tempfile.TemporaryDirectory() as scratch:

        @cache
        def without(name: str, half: int | None = None) -> Path:
            kept = [
                e
                for n, each in examples.items()
                for e in each
                if n != name or half not in (None, e.group % 2)
            ]
            return MODEL.save(Path(scratch, f"{name}{half}"), fit(kept)).parent

        def kept(system: Callable[..., Extract], name: str, ratio: float) -> str:
            asked = ((question, split_of(id(question.documents))) for question in sets[name])
            found = [holds(q, system(q, s, int(ratio * sum(s.words)), without(name))[0]) for q, s in asked]
            return f"{100 * np.mean(found):.1f}"

        rows = (
            (label, *(" / ".join(kept(system, name, ratio) for ratio in RATIOS) for name in SETS))
            for label, system in SYSTEMS.items()
        )
        print_table(("Answers kept at 5 / 10 / 20% of the words", *SETS), rows)

        def long_row(system: Callable[..., Extract]) -> tuple[str, str]:
            asked = sets[LONG]
            extracts = [system(q, split_of(id(q.documents)), LONG_WORDS, without(LONG)) for q in asked]
            found = [holds(q, texts) for q, (texts, _) in zip(asked, extracts, strict=True) if q.answers]
            telling = roc_auc_score([bool(q.answers) for q in asked], [score for _, score in extracts])
            return f"{np.mean(found):.1%}", f"{telling:.2f}"

        header = f"Long documents, {LONG_WORDS} words", "Answered", "Tells the unanswerable, AUC"
        print_table(header, ((label, *long_row(system)) for label, system in SYSTEMS.items()))

        def marked_cell(system: Callable[..., Extract], kind: str) -> str:
            keys, counts = list(dict.fromkeys(id(q.documents) for q in sets[MARKED])), []
            for q in (each for each in sets[MARKED] if each.kind == kind):
                models = without(MARKED, keys.index(id(q.documents)) % 2)
                picked = set(map(checksum, system(q, split_of(id(q.documents)), MARKED_WORDS, models)[0]))
                counts.append((bool(picked & q.best), len(picked - q.best - q.helpful)))
            return "{:.1%} / {:.1f}".format(*np.mean(counts, axis=0))

        rows = ((label, *(marked_cell(system, kind) for kind in KINDS)) for label, system in SYSTEMS.items())
        print_table((f"Answered / needless sentences, {MARKED_WORDS} words", *KINDS), rows)
    time_calls(sets["hotpot"] + sets["nq"])


if __name__ == "__main__":
    main()
