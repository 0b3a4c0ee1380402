"""Trained models on disk: named NumPy arrays and a format version, in one `.npz` file. Never a pickle."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.errors import InputError
from comprehensum_shared.writing import write_whole

Arrays = Mapping[str, NDArray[Any]]
Model = TypeVar("Model")


@dataclass(frozen=True, eq=False)
class ModelFile:
    """One kind of model. A file of the same name in a user's models folder replaces the shipped one."""

    shipped: Path
    version: int
    layout: Mapping[str, tuple[type[np.generic], tuple[int | str, ...]]]
    """Each array's dtype and shape. A named dimension may have any size, the same wherever it appears."""
    upgrades: Mapping[int, Callable[[Arrays], Arrays]] = field(default_factory=dict)
    """By an earlier version, what turns its arrays into those of the next."""

    def load(self, folder: Path | None = None) -> Arrays:
        """The same object is returned until the file changes, so callers must not write to it."""
        return self.load_as(dict, folder)

    def load_as(self, prepare: Callable[[Arrays], Model], folder: Path | None = None) -> Model:
        """`prepare(arrays)`, worked out once for each file."""
        path, stamp = self.shipped, None
        if folder is not None:
            if not folder.is_dir():
                raise InputError(f"{folder}: no such models folder")
            if (folder / path.name).exists():
                status = (path := folder / path.name).stat()
                stamp = status.st_ino, status.st_mtime_ns, status.st_size
        model: Model = _prepared(prepare, self, path, stamp)
        return model

    def save(self, folder: Path, arrays: Arrays) -> Path:
        """Write the model into the folder, whole or not at all."""
        path = folder / self.shipped.name
        stored: dict[str, Any] = {
            name: np.asarray(arrays[name], dtype) for name, (dtype, _) in self.layout.items()
        }
        archive = io.BytesIO()
        np.savez_compressed(archive, version=self.version, **stored)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(path, archive.getvalue())
        except OSError as error:
            raise InputError(f"{path}: cannot write the model: {error.strerror}") from error
        return path

    def fits(self, arrays: Arrays) -> bool:
        """Kernels check no bounds, so an array of the wrong shape must never reach one."""
        sizes: dict[str, int] = {}
        for name, (dtype, shape) in self.layout.items():
            array = arrays.get(name)
            if array is None or array.dtype != dtype or array.ndim != len(shape):
                return False
            for wanted, size in zip(shape, array.shape, strict=True):
                if size != (sizes.setdefault(wanted, size) if isinstance(wanted, str) else wanted):
                    return False
            if array.dtype.kind == "f" and not np.isfinite(array).all():
                return False
        return True


@lru_cache(maxsize=16)
def _prepared(prepare: Callable[[Arrays], Any], model: ModelFile, path: Path, _stamp: object) -> Any:
    return prepare(_read(model, path))


def _read(model: ModelFile, path: Path) -> Arrays:
    damaged = InputError(f"{path}: not a Comprehensum model, or a damaged one; rebuild it with `comp train`")
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            arrays: Arrays = {name: stored[name] for name in stored if name != "version"}
            version = int(stored["version"])
        while version in model.upgrades:
            arrays, version = model.upgrades[version](arrays), version + 1
    except PermissionError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except Exception as error:  # zipfile, zlib and NumPy each have errors of their own
        raise damaged from error
    if version != model.version:
        remedy = "upgrade Comprehensum" if version > model.version else "rebuild it with `comp train`"
        raise InputError(f"{path}: model format {version}, but this release reads {model.version}; {remedy}")
    if not model.fits(arrays):
        raise damaged
    return arrays
