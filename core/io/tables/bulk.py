"""Very large predictor tables, whose numbers never become texts of their own.

The first rows are read as any table is. The rest must be as regular as they are: keys first, then plain numbers.
Otherwise these functions give None, and the general reader takes over.
"""

from __future__ import annotations

import io
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ...data.stations import PredictorTable
from ...work import Work
from ..features import Features, as_text
from .cells import CellCollector, cells_of, check_size
from .files import as_sheet, read_text_sheet
from .options import Options
from .records import value_block
from .reshape import dates_into_rows
from .series import arrange_predictors
from .sheet import Sheet
from .sources import TableFile, TableSource, features_of, is_plain

LEAST_CELLS = 2_000_000
LEAST_BYTES = 10 * LEAST_CELLS

_ROWS_AT_ONCE = 5000


def bulk_predictors(source: TableSource, options: Options, work: Work) -> PredictorTable | None:
    if isinstance(source, TableFile) and is_plain(source.path):
        return _from_text(source.path, source.amended(options), work)
    return _from_layer(features_of(source), options, work)


def _from_text(path: Path, options: Options, work: Work) -> PredictorTable | None:
    if path.suffix.lower() not in (".csv", ".tsv", ".txt") or path.stat().st_size < LEAST_BYTES:
        return None
    import pandas as pd

    with suppress(ValueError, LookupError, OSError), path.open("rb") as file:
        head = read_text_sheet(io.BytesIO(b"".join(file.readlines(1 << 20))), path.name, options, work)
        if keys := _count_keys(head) * (head.separator != " " and options.decimal != "comma"):
            types = {place: object if place < keys else np.float32 for place in range(len(head.names))}
            layout = {"sep": head.separator, "skiprows": head.lines[0] - 1, "header": None, "dtype": types}
            empty = {"keep_default_na": False, "na_values": dict.fromkeys(list(types)[keys:], ("", "NA", "nan", "NaN"))}
            with pd.read_csv(
                path, encoding=options.encoding or None, chunksize=_ROWS_AT_ONCE, **layout, **empty
            ) as rows:
                return _joined(head, keys, ((part.iloc[:, :keys].to_numpy(), part.iloc[:, keys:]) for part in rows))
    return None


def _from_layer(layer: Features, options: Options, work: Work) -> PredictorTable | None:
    if layer.count * len(layer.fields) < LEAST_CELLS:
        return None
    first = [list(map(as_text, row)) for row in islice(layer.rows(), _ROWS_AT_ONCE)]
    head, rows = as_sheet(cells_of(layer.name, [layer.fields, *first], work), options), layer.rows()
    parts = (np.array(part, object) for part in iter(lambda: list(islice(rows, _ROWS_AT_ONCE)), []))
    with suppress(ValueError):
        if keys := _count_keys(head) * (list(head.names) == layer.fields and len(head) == len(first)):
            return _joined(head, keys, ((part[:, :keys], part[:, keys:]) for part in parts))
    return None


def _count_keys(head: Sheet) -> int:
    """How many columns come before the numbers, or 0 if the table is not laid out that way."""
    if not head.date_columns or dates_into_rows(head) is not head or head.options.missing or head.edits or head.units:
        return 0
    columns = value_block(head).columns
    return columns[0] if columns == list(range(columns[0], len(head.names))) else 0


def _joined(head: Sheet, keys: int, batches: Iterable[tuple[np.ndarray, Any]]) -> PredictorTable | None:
    """`batches` hold the keys and the numbers of all rows, those of `head` too."""
    collector, blocks = CellCollector(head.name, head.work), []
    for texts, numbers in batches:
        blocks.append(np.asarray(numbers, np.float32))
        check_size(head.name, sum(block.size for block in blocks))
        if np.isinf(blocks[-1]).any() or blocks[-1].shape[1] != len(head.names) - keys:
            return None
        collector.add_rows([list(map(as_text, row)) for row in texts.tolist()])
    cells, values = collector.finish(head.separator), np.concatenate(blocks)
    del blocks
    lines = head.lines[0] + np.arange(len(values))
    sheet = replace(head, names=head.names[:keys], labels=cells.labels, codes=cells.codes, lines=lines)
    # A total or a note among the rows has no date. The general reader knows what to do with it.
    if not all(text[:1].isdigit() for text in sheet.distinct(sheet.date_columns[0])[0]):
        return None
    return arrange_predictors(sheet, head.names[keys:], values)
