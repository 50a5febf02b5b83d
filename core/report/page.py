"""A report as one HTML page that needs no other file and no network."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Callable, NamedTuple

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from ..text import tr
from .blocks import DataTable, Provenance, Report, column_labels, number
from .paths import folder_remover

_FORMATTED = re.compile(r"[-+−]?\d+(\.\d+)? ?%?|–|")


class _Column(NamedTuple):
    label: str
    numeric: bool
    cells: list[str]


def render(report: Report, provenance: Provenance) -> str:
    words = {
        "product": tr("Climate Downscaling"),
        "warnings": tr("Warnings"),
        "changes": tr("What was done to your values as they were read"),
        "repeat": tr("How to repeat this run"),
        "folders": tr("Only the settings that the run used are listed, and files are named without their folders."),
        "command": tr("Command"),
        "log": tr("Log"),
    }
    blocks = [(type(block).__name__, block) for block in report.blocks if block is not None]
    return _template(folder_remover(provenance.paths)).render(
        verdict=report.verdict, blocks=blocks, run=provenance, words=words
    )


def _template(shorten: Callable[[str], str]) -> Template:
    environment = Environment(
        loader=FileSystemLoader(str(Path(__file__).parent / "templates")),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: shorten(value) if type(value) is str else value,  # all text, but no figure
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=number, columns=_columns, omitted=_omitted)
    return environment.get_template("page.html")


def _columns(block: DataTable) -> list[_Column]:
    labels = {**column_labels(), **block.labels}
    shown = {name: np.asarray(values)[: block.limit] for name, values in block.table.items()}
    return [_Column(labels.get(name, name), _is_numeric(cells), _cells(cells)) for name, cells in shown.items()]


def _is_numeric(cells: np.ndarray) -> bool:
    """Numbers, or text that was formatted from them. Text of digits alone may be ids."""
    texts = [str(cell) for cell in cells]
    formatted = all(map(_FORMATTED.fullmatch, texts)) and not all(text.isdigit() or not text for text in texts)
    return cells.dtype.kind in "iuf" or formatted


def _cells(values: np.ndarray) -> list[str]:
    """A column of numbers shares its decimals, so that the points line up."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)]) if values.dtype.kind == "f" else np.empty(0)
    if not sizes.size or not 1e-4 <= np.median(sizes) < 1e9:
        return [number(value) for value in values.tolist()]
    whole = np.all(sizes % 1 == 0) and sizes.max() > 1
    decimals = 0 if whole else max(2 - int(np.floor(np.log10(np.quantile(sizes, 0.75)))), 0)
    return [f"{round(value, decimals) + 0.0:.{decimals}f}" if np.isfinite(value) else "–" for value in values.tolist()]


def _omitted(block: DataTable) -> str:
    rows = max(map(len, block.table.values()), default=0)
    return tr("The first {shown} of {rows} rows.", shown=block.limit, rows=rows) if rows > block.limit else ""
