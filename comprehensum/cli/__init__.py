"""The `comp` command. Each subcommand has a file, and imports what is heavy only when it runs."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from comprehensum.cli.console import attached, say
from comprehensum_shared.errors import ComprehensumError, OptionError

# A command's file, and the function or group of commands in it.
COMMANDS = {
    "summarize": "summarize",
    "analyze": "analyze",
    "sections": "sections",
    "batch": "batch",
    "evaluate": "evaluate",
    "train": "app",
}
INTERRUPTED = 130

# Importing Numba makes a great many objects and no garbage. Looking for some, then and again at exit,
# would take a quarter of a short run.
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit code. An error that is not a bug becomes one line."""
    if arguments is None:
        arguments = sys.argv[1:]
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    words = list(arguments)
    if words in ([], ["train"]):
        words.append("--help")
    try:
        with attached():
            code = _app(words[0])(words, prog_name="comp", standalone_mode=False)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except BrokenPipeError:
        return 1
    except typer.TyperException as error:
        return _fail(error.format_message(), error.exit_code)
    except ComprehensumError as error:
        return _fail(str(error), 2 if isinstance(error, OptionError) else 1)
    except OSError as error:
        cause = error.strerror or str(error)
        return _fail(f"{error.filename}: {cause}" if error.filename else cause, 1)
    except MemoryError:
        return _fail("not enough memory for this input", 1)
    return code if isinstance(code, int) else 0


def _app(first_word: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_root)
    # Declaring a command's options takes time, so a run declares only its own.
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        command = getattr(import_module(f"{__name__}.{name}"), COMMANDS[name])
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"comp {version('comprehensum')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Short summaries of many documents, made of their own sentences."""


def _fail(message: str, code: int) -> int:
    say(f"error: {message}")
    return code
