"""Where a result goes. A file is written whole or not at all, and never over an input."""

import errno
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from comprehensum.cli.receipts import is_result, is_signed, real_path, receipt, receipt_path
from comprehensum.readers.files import STANDARD_INPUT, find_files
from comprehensum_shared.errors import OptionError
from comprehensum_shared.writing import write_whole

Inputs = Iterable[str | Path]


def check_output(output: Path, inputs: Inputs, protected: Inputs = ()) -> None:
    """Refuse an output that cannot be written, or whose writing would destroy a document.

    In the folders among `inputs`, only an earlier result may be replaced. In those of `protected`, nothing.
    """
    if output.is_dir():
        raise OptionError(f"{output}: the output is a folder; name a file")
    if _is_stream(output):
        return
    folder = real_path(output).parent
    if not folder.is_dir():
        raise FileNotFoundError(errno.ENOENT, "the output's folder does not exist", output)
    if not os.access(folder, os.W_OK) or (output.exists() and not os.access(output, os.W_OK)):
        raise PermissionError(errno.EACCES, "no permission to write the output", output)
    if not output.exists():
        return
    inputs = list(inputs)
    if _is_among(output, [*protected, *(path for path in inputs if not Path(path).is_dir())]):
        raise OptionError(f"{output}: the output would overwrite an input; choose another name")
    if output.stat().st_size and not is_result(output) and _is_among(output, inputs):
        raise OptionError(
            f"{output}: the output would overwrite a file of an input folder; choose another name"
        )


def write_output(output: Path, text: str, inputs: Inputs = ()) -> None:
    """Write the file, so that a rerun can tell it from the documents in the folders among `inputs`."""
    data = text.encode("utf-8", "backslashreplace")
    try:
        if _is_stream(output):
            with output.open("ab") as stream:
                stream.write(data)
            return
        target = real_path(output)
        write_whole(target, data)
        if not is_signed(data) and any(real_path(Path(path)) in target.parents for path in inputs):
            write_whole(receipt_path(target), receipt(data))
    except OSError as error:
        raise OSError(error.errno, error.strerror, output) from None


def _is_stream(output: Path) -> bool:
    """A device, a pipe or an open file, such as /dev/stdout, is written to and not replaced."""
    return output.exists() and (not output.is_file() or output.parent in (Path("/dev"), Path("/dev/fd")))


def _is_among(output: Path, inputs: Inputs) -> bool:
    """Files are compared, not names, so symbolic and hard links hide nothing."""
    status = output.stat()
    for file in find_files(inputs):
        with suppress(OSError, ValueError):
            other = os.fstat(0) if file.path == STANDARD_INPUT else Path(file.path).stat()
            if os.path.samestat(status, other):
                return True
    return False
