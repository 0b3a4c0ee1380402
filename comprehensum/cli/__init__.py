"""The `comp` command. Each subcommand has a file, and imports what is heavy only when it runs."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from comprehensum.cli.console import attached, say
from comprehensum_shared.errors import ComprehensumError, OptionError

# A command's file, and the function or group of commands in it.
COMMANDS = {
    "summarize": "summarize",
    "analyze": "analyze",
    "batch": "batch",
    "evaluate": "evaluate",
    "train": "app",
}
# What a shell reports for a process that SIGINT or SIGPIPE ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit code. An error that is not a bug becomes one line."""
    words = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    with attached():
        try:
            code = _app(words[0])(words, prog_name="comp", standalone_mode=False)
            sys.stdout.flush()
        except (KeyboardInterrupt, typer.Abort):
            return INTERRUPTED
        except BrokenPipeError:
            # Python flushes standard output again as it exits, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return PIPE_CLOSED
        except typer.TyperException as error:
            return _fail(error.format_message(), error.exit_code)
        except ComprehensumError as error:
            return _fail(str(error), 2 if isinstance(error, OptionError) else 1)
        except OSError as error:
            cause = error.strerror or str(error)
            return _fail(f"{error.filename}: {cause}" if error.filename else cause, 1)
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
        if find_spec(f"{__name__}.{name}") is None:
            continue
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
