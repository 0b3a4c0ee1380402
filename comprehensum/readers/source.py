"""What a reader is given, and where it accounts for what it leaves out."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from comprehensum_shared.errors import InputError

_NOTED_SHARE, _MOSTLY = 0.25, 0.6
_LEAST_NOTED = 200
"""In characters: less is a caption or two."""


@dataclass(slots=True)
class Source:
    """A reader's errors give the cause alone; the caller adds the file's name."""

    id: str
    data: bytes
    text_field: str | None = None
    omissions: list[str] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    """Characters that a person sees in the file and that were not read, by kind: "code", "tables"."""

    def omit(self, unit: str, numbers: list[int], cause: str) -> None:
        """Tell the user of any pages or lines that gave nothing, though the rest of the file did."""
        if numbers:
            more = f" and {len(numbers) - 10} more" * (len(numbers) > 10)
            listed = ", ".join(map(str, numbers[:10])) + more
            self.omissions.append(f"only {unit}{'s' * (len(numbers) > 1)} {listed}: {cause}")

    def notes(self, kept: int) -> list[str]:
        """The omissions and, where it is much beside the `kept` characters, what else was left out."""
        lost = self.left_out.total()
        unexpected = lost - self.left_out["references"] - self.left_out["notes"]  # Every paper has those.
        if lost < _LEAST_NOTED or (
            unexpected < _NOTED_SHARE * (lost + kept) and lost < _MOSTLY * (lost + kept)
        ):
            return self.omissions
        shares = [(kind, size / (lost + kept)) for kind, size in self.left_out.most_common()]
        kinds = ", ".join(f"{kind} {share:.0%}" for kind, share in shares if share >= 0.01)
        return [*self.omissions, f"only {lost / (lost + kept):.0%} of its text ({kinds})"]


@contextmanager
def faults_refused() -> Iterator[None]:
    """One file must not end a folder's run, whatever it trips in a library."""
    try:
        yield
    except InputError:
        raise
    except RecursionError:
        raise InputError("nested too deeply to read") from None
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error)[:200]}".partition("\n")[0].removesuffix(": ")
        raise InputError(f"it could not be read ({cause})") from error
