"""Write a file whole or not at all."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


def write_whole(target: Path, data: bytes) -> None:
    """A file that is replaced keeps its permissions and, where allowed, its owner."""
    draft = target.with_name(f".comp-{os.urandom(8).hex()}.tmp")
    old = target.stat() if target.exists() else None
    try:
        # What replaces a private file is private from its first byte.
        with open(
            draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600 if old else 0o666)
        ) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            if sys.platform != "win32":
                with suppress(PermissionError):
                    os.chown(draft, -1, old.st_gid)
                    os.chown(draft, old.st_uid, -1)
            draft.chmod(stat.S_IMODE(old.st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
