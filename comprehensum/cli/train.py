"""`comp train`: rebuild a model, or fit one to your own data."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from comprehensum.cli.console import say
from comprehensum.cli.progress import progress
from comprehensum_shared.errors import OptionError

app = typer.Typer(help="Rebuild a model, or fit one to your own data.", no_args_is_help=True)


def _folder(path: Path) -> Path:
    """Checked first, so that no training is wasted."""
    if path.exists() and not path.is_dir():
        raise OptionError(f"{path}: a file, but -o takes the folder to put the model in")
    return path


Folder = Annotated[
    Path,
    typer.Option(
        "-o", "--output", metavar="DIR", callback=_folder, help="The models folder to write to, for --models."
    ),
]


class Features(StrEnum):
    CUES = "cues"
    PAPER = "paper"


@app.command()
def independence(
    labelled: Annotated[
        Path, typer.Argument(help='JSON Lines: {"sentences": [{"text": ..., "independent": true}, ...]}.')
    ],
    output: Folder,
    features: Annotated[
        Features, typer.Option(help="The discourse model's cues, or the Comprehensum paper's features.")
    ] = Features.CUES,
) -> None:
    """Fit the CRF that tells whether a sentence is understood alone."""
    from comprehensum.independence.labels import read_labels

    documents, labels = read_labels(labelled)
    with progress("Training"):
        from comprehensum.independence.model import MODEL
        from comprehensum.independence.training import train

        # A discourse model in the same folder is the one that this CRF will run with.
        models = output if output.is_dir() else None
        arrays, (counts, accuracy) = train(documents, labels, paper=features == Features.PAPER, models=models)
    _report(
        f'Cross-validated on {len(labels):,} sentences, for the label "independent"',
        {"precision": counts.precision, "recall": counts.recall, "F": counts.f, "accuracy": accuracy},
        MODEL.save(output, arrays),
    )


@app.command()
def discourse(
    conllu: Annotated[Path, typer.Argument(help="A folder of .conllu files, annotated as GUM is.")],
    output: Folder,
) -> None:
    """Fit the tagger and the rules that link a sentence to the earlier ones it needs."""
    from comprehensum_shared.discourse.conllu import read_folder

    annotated = read_folder(conllu)
    with progress("Training"):
        from comprehensum_shared.discourse.training import train
        from comprehensum_shared.discourse.weights import MODEL

        arrays, tag_accuracy, links = train(annotated)
    _report(
        f"Cross-validated on {sum(len(item.labels) for item in annotated):,} sentences",
        {"tag accuracy": tag_accuracy, "link precision": links.precision, "link recall": links.recall},
        MODEL.save(output, arrays),
    )


@app.command()
def concepts(
    clusters: Annotated[
        list[Path], typer.Argument(help="Clusters with references. Each file or DUC folder weighs the same.")
    ],
    output: Folder,
) -> None:
    """Fit the concept weights of `coherent` to your own reference summaries."""
    from comprehensum.concepts import training
    from comprehensum.concepts.model import MODEL

    sets = [training.read_referenced(path) for path in clusters]
    with progress("Training"):
        models = output if output.is_dir() else None
        examples = [example for referenced in sets for example in training.examples_of(referenced, models)]
        arrays, explained = training.fit(examples), training.explained(examples)
    _report(
        f"Cross-validated on {sum(map(len, sets)):,} clusters",
        {"log loss explained": explained},
        MODEL.save(output, arrays),
    )


def _report(title: str, figures: dict[str, float], written: Path) -> None:
    width = max(map(len, figures))
    print(title, *(f"{name:<{width}}  {value:.3f}" for name, value in figures.items()), sep="\n")
    say(f"wrote {written}; use it with --models {written.parent}")
