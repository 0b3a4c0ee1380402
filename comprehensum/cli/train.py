"""`comp train`: rebuild a model, or fit one to your own data."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from comprehensum.cli.console import say
from comprehensum.cli.progress import progress
from comprehensum_shared.errors import OptionError

if TYPE_CHECKING:
    from comprehensum.training.validation import Trained
    from comprehensum_shared.models import ModelFile

app = typer.Typer(help="Rebuild a model, or fit one to your own data.", no_args_is_help=True)


def _folder(path: Path) -> Path:
    """Checked first, so that no training is wasted."""
    if path.exists() and not path.is_dir():
        raise OptionError(f"{path}: a file, but -o takes the folder to put the model in")
    return path


_FOLDER_HELP = "The models folder to write to, for --models."
_LABELS_HELP = 'JSON Lines: {"sentences": [{"text": ..., "independent": true}, ...]}.'
_FEATURES_HELP = "The discourse model's cues, or the Comprehensum paper's features."
_CLUSTERS_HELP = "Clusters with references. Each file or DUC folder weighs the same."
_TEXTS_HELP = "Varied English text: files, folders, or clusters as .jsonl."
_QUESTIONS_HELP = "Clusters with a query: with answers for a question, and without for a topic."
Folder = Annotated[Path, typer.Option("-o", "--output", metavar="DIR", callback=_folder, help=_FOLDER_HELP)]
NamedSets = Annotated[Path, typer.Option(metavar="DIR", help="Where the named sets are.")]
NamedFiles = Annotated[Path, typer.Option(metavar="DIR", help="Where named files are.")]


@app.command()
def independence(
    labelled: Annotated[Path, typer.Argument(help=_LABELS_HELP)],
    output: Folder,
    features: Annotated[Literal["cues", "paper"], typer.Option(help=_FEATURES_HELP)] = "cues",
) -> None:
    """Fit the CRF that tells whether a sentence is understood alone."""
    from comprehensum.readers.datasets.labelled import read_labelled
    from comprehensum.training.independence import train
    from comprehensum_shared.discourse.independence import MODEL

    _fit(partial(train, list(read_labelled(labelled, links=False)), paper=features == "paper"), MODEL, output)


@app.command()
def discourse(
    conllu: Annotated[Path, typer.Argument(help="A folder of .conllu files, annotated as GUM is.")],
    output: Folder,
) -> None:
    """Fit the tagger and the rules that link a sentence to the earlier ones it needs."""
    from comprehensum.readers.datasets.conllu import read_folder
    from comprehensum.training.discourse import train
    from comprehensum_shared.discourse.weights import MODEL

    _fit(lambda models: train(read_folder(conllu)), MODEL, output)


@app.command()
def concepts(clusters: Annotated[list[Path], typer.Argument(help=_CLUSTERS_HELP)], output: Folder) -> None:
    """Fit the concept weights of `coherent` to your own reference summaries."""
    from comprehensum.strategies.coherent.model import MODEL
    from comprehensum.training.concepts import read_referenced, train

    _fit(partial(train, [read_referenced(path) for path in clusters]), MODEL, output)


@app.command()
def reader(
    marks: Annotated[list[Path], typer.Argument(help="JSON Lines of a reader's marks on sentences.")],
    output: Folder,
    clusters: NamedSets = Path(),
    files: NamedFiles = Path(),
) -> None:
    """Fit what a reader minds: asides, references that dangle, repeats and a poor opening."""
    from comprehensum.training.named import marked_inputs
    from comprehensum.training.reader import train
    from comprehensum_shared.signals.reader.model import MODEL

    _fit(partial(train, marked_inputs(marks, clusters, files)), MODEL, output)


@app.command()
def meetings(
    marks: Annotated[list[Path], typer.Argument(help="JSON Lines of marks on the sentences of meetings.")],
    output: Folder,
    clusters: NamedSets = Path(),
    files: NamedFiles = Path(),
) -> None:
    """Fit which sentences of a meeting state its decisions, actions, reasons, news and purpose."""
    from comprehensum.training.meetings import train
    from comprehensum.training.named import marked_inputs
    from comprehensum_shared.signals.meetings.model import MODEL

    _fit(partial(train, marked_inputs(marks, clusters, files)), MODEL, output)


@app.command()
def opener(
    marks: Annotated[list[Path], typer.Argument(help="JSON Lines of marks on the sentences of papers.")],
    output: Folder,
    clusters: NamedSets = Path(),
    files: NamedFiles = Path(),
) -> None:
    """Fit which sentence opens a survey by saying what its papers are about."""
    from comprehensum.training.named import marked_inputs
    from comprehensum.training.opener import train
    from comprehensum_surveyor.opener import MODEL

    _fit(partial(train, marked_inputs(marks, clusters, files)), MODEL, output)


@app.command()
def vectors(
    texts: Annotated[list[Path], typer.Argument(help=_TEXTS_HELP)],
    output: Folder,
    teacher: Annotated[str, typer.Option(metavar="NAME_OR_FOLDER", help="The encoder to learn from.")],
) -> None:
    """Distil the word vectors that match a query by meaning."""
    from comprehensum.encoder import load_encoder
    from comprehensum.training.vectors import sample_sentences, train
    from comprehensum_shared.signals.word_vectors import MODEL

    encoder, sentences = load_encoder(teacher), list(sample_sentences(texts))
    _fit(lambda models: train(sentences, encoder, *encoder.pieces()), MODEL, output)


@app.command()
def relevance(
    questions: Annotated[list[Path], typer.Argument(help=_QUESTIONS_HELP)],
    output: Folder,
    clusters: NamedSets = Path(),
    files: NamedFiles = Path(),
) -> None:
    """Fit which sentences answer a query, and the confidence in them."""
    from comprehensum.readers.datasets.questions import read_questions
    from comprehensum.training.named import finder
    from comprehensum.training.relevance import train
    from comprehensum_shared.signals.questions.model import MODEL

    sets = [list(read_questions(path, finder(path, clusters, files))) for path in questions]
    _fit(partial(train, sets), MODEL, output)


def _fit(train: "Callable[..., Trained]", model: "ModelFile", output: Path) -> None:
    with progress("Training"):  # The models in the same folder are those that this one will run with.
        arrays, tested_on, figures = train(models=output if output.is_dir() else None)
    written, width = model.save(output, arrays), max(map(len, figures))
    print(f"Cross-validated on {tested_on}")
    print("\n".join(f"{name:<{width}}  {value:.3f}" for name, value in figures.items()))
    say(f"wrote {written}; use it with --models {written.parent}")
