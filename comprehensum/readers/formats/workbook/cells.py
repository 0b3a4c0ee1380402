"""A workbook's cells. This runs in a worker of its own, whose memory it limits for good."""

import datetime
import io
import json
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from comprehensum.readers import limits
from comprehensum.readers.formats.workbook.as_shown import as_shown
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError

_BATCH = 100
_EXACT = 2**53


def read_cells(source: Source) -> list[bytes]:
    """JSON arrays, each a sheet's name and some of its rows with their numbers."""
    _limit_memory()
    try:
        return list(_batches(source.data))
    except (InputError, MemoryError):
        raise
    except PasswordError:
        raise InputError("protected by a password; save it without one") from None
    except BaseException as error:  # A panic in calamine is no Exception.
        if "limit exceeded" in str(error):
            raise MemoryError from error
        raise InputError("not a workbook, or a damaged one") from None


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # It is lower already, or the system keeps no such limit.
            resource.setrlimit(resource.RLIMIT_AS, (limits.MAX_WORKBOOK_MEMORY,) * 2)


def _batches(data: bytes) -> Iterator[bytes]:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_unpacked_size(archive)
            data = as_shown(archive) or data
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    rows = cells = size = 0
    for sheet in workbook.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible or sheet.typ != SheetTypeEnum.WorkSheet:
            continue
        filled = _rows(workbook.get_sheet_by_name(sheet.name))
        while batch := list(islice(filled, _BATCH)):
            line = json.dumps([sheet.name, batch], ensure_ascii=False).encode()
            rows, cells, size = rows + len(batch), cells + sum(len(row) for _, row in batch), size + len(line)
            limits.check_count(rows, limits.MAX_WORKBOOK_ROWS, "rows in a workbook")
            limits.check_count(cells, limits.MAX_WORKBOOK_CELLS, "cells in a workbook")
            limits.check_size(size, limits.MAX_WORKBOOK_TEXT, "a workbook's text")
            yield line


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    parts = [part for part in archive.infolist() if part.filename.lower().endswith((".xml", ".rels", ".bin"))]
    usual = limits.MAX_WORKBOOK_EXPANSION * sum(part.compress_size for part in parts)
    limit = max(limits.MAX_UNPACKED_BYTES, usual // limits.MB * limits.MB)
    limits.check_size(sum(part.file_size for part in parts), limit, "a workbook of this size, unpacked")


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[Any]]]:
    if sheet.start is None:
        return
    for number, row in enumerate(sheet.iter_rows(), 1):
        if row.count("") < len(row):
            while row[-1] == "":
                row.pop()
            yield number, [cell if type(cell) is str else _plain(cell) for cell in row]


def _plain(cell: object) -> object:
    """As JSON can hold it. A workbook stores 5 as 5.0, and a day as its midnight."""
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() and abs(cell) < _EXACT else cell
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat().removesuffix("T00:00:00")
    return str(cell) if isinstance(cell, datetime.timedelta) else cell
