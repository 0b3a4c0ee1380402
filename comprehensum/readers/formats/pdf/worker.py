"""The process that reads PDFs. It answers each with a document or the cause of a refusal, or exits."""

import gc
import os
import pickle
import sys
import threading
import time
from contextlib import suppress

from comprehensum.readers.formats.pdf.document import read_document
from comprehensum.readers.formats.pdf.isolation import OUT_OF_TIME, Allowance, Answer
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError

_LOOK_EVERY = 0.05
_LEAST_SECONDS_FOR_A_PACE = 2


class _Watch(threading.Thread):
    """Ends the process when a file takes more than its allowance."""

    def __init__(self, allowance: Allowance) -> None:
        super().__init__(daemon=True)
        self._allowance, self._began = allowance, time.process_time()
        self.finished = threading.Event()

    def run(self) -> None:
        while not self.finished.wait(_LOOK_EVERY):
            import psutil  # type: ignore[import-untyped,unused-ignore]

            if psutil.Process().memory_info().rss > self._allowance.memory:
                os._exit(1)
            if time.process_time() - self._began > self._allowance.seconds:
                os._exit(OUT_OF_TIME)

    def check_pace(self, done: int, pages: int) -> None:
        """There is no use in waiting for a file whose pages are far too slow."""
        spent = time.process_time() - self._began
        if (
            done >= 3
            and spent > _LEAST_SECONDS_FOR_A_PACE
            and spent * pages / done > 3 * self._allowance.seconds
        ):
            os._exit(OUT_OF_TIME)


def _answer(id: str, data: bytes, allowance: Allowance) -> Answer:
    source, watch = Source(id, data), _Watch(allowance)
    watch.start()
    try:
        return read_document(source, watch.check_pace), source.omissions, source.left_out
    except InputError as error:
        return str(error)
    except MemoryError:
        raise
    except Exception as error:
        return f"a PDF that could not be read ({type(error).__name__})"
    finally:
        watch.finished.set()


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    gc.disable()  # It would go through every line again and again. Once a file is enough.
    gc.freeze()
    with suppress(EOFError):
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()
            gc.collect()


if __name__ == "__main__":
    main()
