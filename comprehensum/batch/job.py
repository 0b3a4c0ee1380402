"""From a line of input to a line of output. Every kind of worker runs this, so all give the same bytes."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple, Self

from comprehensum.options import check_strategy
from comprehensum.readers.datasets.clusters import Cluster, as_cluster
from comprehensum.readers.fields import Record, as_id
from comprehensum.readers.json_lines import Line
from comprehensum.render.json import FORMAT_VERSION
from comprehensum.render.safe import inert_json
from comprehensum.strategies import DEFAULT_STRATEGY, STRATEGIES
from comprehensum_shared.errors import BudgetError, ComprehensumError, InputError, OptionError

OPENING = b'{"format_version": '
"""How every line of output starts."""

_TRIAL = "The options are tried once on this sentence."
_TRIAL_ARGUMENTS: dict[str, list[Any]] = {"encoder": [[_TRIAL]], "scorer": [_TRIAL, [_TRIAL]]}


class Result(NamedTuple):
    line: bytes
    error: str | None


@dataclass(frozen=True, slots=True)
class Job:
    options: dict[str, Any]
    """For `summarize`."""
    fingerprint: str
    """Of all that shapes a summary, apart from its cluster."""
    release: str

    @classmethod
    def of(cls, options: dict[str, Any]) -> Self:
        options = {"strategy": DEFAULT_STRATEGY} | {k: v for k, v in options.items() if v is not None}
        if options.get("verbatim") is False:  # the same work as with no option, so the same fingerprint
            del options["verbatim"]
        check_strategy(options["strategy"], {}, options.get("query"))
        if "known" in options:
            from comprehensum.inputs import as_documents

            options["known"] = as_documents(options["known"])
        identities = {name: _identity(name, value) for name, value in options.items()}
        for name in options.keys() & {"models", "tokenizer", "encoder"}:
            if isinstance(options[name], str | Path) and (path := Path(options[name])).exists():
                # A worker may have another working folder, and a file may change under the same name.
                options[name] = type(options[name])(path.absolute())
                files = [path] if path.is_file() else sorted(filter(Path.is_file, path.iterdir()))
                identities[name] = _digest(file.read_bytes() for file in files)
        release = version("comprehensum")
        return cls(options, _digest([repr((release, sorted(identities.items()))).encode()]), release)

    def check(self) -> None:
        """Raise what every cluster would: a wrong option, or a worker that is not set up like the caller."""
        from comprehensum.api import summarize

        if (found := version("comprehensum")) != self.release:
            raise OptionError(f"the workers run Comprehensum {found}, and this is {self.release}")
        options = {name: value for name, value in self.options.items() if name not in ("query", "known")}
        with suppress(BudgetError):
            summarize(_TRIAL, **options)

    def run(self, lines: list[Line]) -> list[Result]:
        return [self._result(line) for line in lines]

    def failure(self, line: Line, cause: str) -> Result:
        id = None
        with suppress(InputError):
            record = line.record()
            as_id(record.get("id"))
            id = record["id"]
        error = f"{line.place}: {cause}"
        return Result(self._encode(line, id, {"error": error}), error)

    def _result(self, line: Line) -> Result:
        from comprehensum.api import summarize

        try:
            record = line.record()
            cluster = as_cluster(record)
            summary = summarize(cluster.documents, **self._options_for(cluster))
            return Result(self._encode(line, record["id"], summary.to_dict()), None)
        except ComprehensumError as error:
            return self.failure(line, str(error))
        except Exception as error:  # One cluster in a million must not end the run, whatever it trips.
            return self.failure(line, f"unexpected {type(error).__name__}: {error}")

    def _options_for(self, cluster: Cluster) -> dict[str, Any]:
        options = dict(self.options)
        if cluster.query and STRATEGIES[options["strategy"]].takes_query:
            options["query"] = cluster.query
        if cluster.known:
            options["known"] = cluster.known
        return options

    def _encode(self, line: Line, id: object, fields: Record) -> bytes:
        made_from = {"input": fingerprint(line), "options": self.fingerprint}
        record = {"format_version": FORMAT_VERSION, "id": id, **fields, **made_from}
        text = inert_json(json.dumps(record, ensure_ascii=False, allow_nan=False))
        return f"{text}\n".encode(errors="backslashreplace")


def fingerprint(line: Line) -> str:
    return _digest([line.text.encode(errors="surrogatepass")])


def _digest(parts: Iterable[bytes]) -> str:
    hasher = blake2b(digest_size=8)
    for part in parts:
        hasher.update(part)
    return hasher.hexdigest()


def _identity(name: str, value: object) -> str:
    """The same in every process. A function's address is not, so its name and one answer stand for it."""
    if callable(value):
        trial = _TRIAL_ARGUMENTS.get(name, [_TRIAL])
        return f"{getattr(value, '__qualname__', type(value).__qualname__)} {value(*trial)}"
    return repr(float(value) if isinstance(value, int) else value)
