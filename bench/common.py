"""What the benchmarks share: timing, tables, the sumy peer and large inputs."""

import random
import re
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from comprehensum import Document


def best_time(work: Callable[[], object], repeats: int = 5, most_seconds: float = 10) -> float:
    """The fastest of several calls, in seconds. Slow work is repeated less. Warm up before calling."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < most_seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, each row as soon as it is ready."""
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header), flush=True)
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def duration(seconds: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e3), ("µs", 1e6)):
        if seconds * scale >= 0.9995 or unit == "µs":
            return f"{float(f'{seconds * scale:.3g}'):g} {unit}"
    raise AssertionError


def clusters_of(data: Path, name: str) -> list[Any]:
    """The clusters in DATA/name.jsonl, or in a folder DATA/name that has NIST's layout."""
    from comprehensum.readers.datasets.clusters import read_clusters

    return list(read_clusters(data / name if (data / name).is_dir() else data / f"{name}.jsonl"))


def tuned(documents: Sequence[Document], strategy: str, words: int, pool: int = 2000, **tuning: Any) -> Any:
    """A summary under other values of the strategy's `Tuning`, or with a larger exact pool."""
    from comprehensum.describe import describe_summary
    from comprehensum.inputs import as_task
    from comprehensum.options import Length
    from comprehensum.strategies import STRATEGIES
    from comprehensum_shared.optimize.candidates import choose

    verbatim = tuning.pop("verbatim", not STRATEGIES[strategy].edits)
    task = replace(
        as_task(documents, Length(words, tuning.pop("unit", "words"))), least_pool=pool, verbatim=verbatim
    )
    return describe_summary(strategy, task, choose(task, partial(STRATEGIES[strategy].run, tuning)))


def recombined(documents: Sequence[Document], count: int, seed: int = 0) -> list[Document]:
    """`count` synthetic sentences in documents of 25, made by seeded recombination of real ones.

    Each document follows a real one, sentence by sentence. Each sentence keeps its first half and takes its
    second half from a sentence nearby in the source, so that subjects last and exact repeats are rare.
    """
    import comprehensum as cs

    real = [sentence.text.split() for sentence in cs.analyze(documents).sentences]
    chance, made = random.Random(seed), []
    for number in range(0, count, 25):
        start, sentences = chance.randrange(len(real)), []
        for at in range(start, start + min(25, count - number)):
            head, tail = real[at % len(real)], real[(at + chance.randint(-200, 200)) % len(real)]
            sentences.append(" ".join(head[: (len(head) + 1) // 2] + tail[len(tail) // 2 :]))
        made.append(Document(f"d{len(made)}", "\n\n".join(sentences)))
    return made


class _SumyTokenizer:
    """sumy's own needs an nltk download, and is slower: this one favours the peer."""

    language = "english"
    to_words = staticmethod(re.compile(r"[^\W\d_]+").findall)
    to_sentences = staticmethod(re.compile(r"(?<=[.!?])(?<![A-Z].\.)\s+(?=[A-Z\"`'])").split)


def sumy_summary(texts: Iterable[str], sentences: int = 5, method: str = "lex_rank.LexRankSummarizer") -> str:
    """A summary by sumy from raw text, with its stemmer and stop words."""
    from importlib import import_module

    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.utils import get_stop_words

    module, name = method.split(".")
    summarizer = getattr(import_module(f"sumy.summarizers.{module}"), name)(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    document = PlaintextParser.from_string("\n\n".join(texts), _SumyTokenizer()).document
    return " ".join(map(str, summarizer(document, sentences)))
