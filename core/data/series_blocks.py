"""Whole series of a few cells at a time, from stacks that are stored a date at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from ..work import Work
from .grid import Grid, Window
from .scratch import Scratch
from .stack import Stack

VALUES_AT_ONCE = 4_000_000


def cell_blocks(stacks: Sequence[Stack], window: Window) -> list[slice]:
    """Runs of a window's cells, counted row by row, whose series fit in memory."""
    cells, size = window.height * window.width, max(VALUES_AT_ONCE // sum(stack.count for stack in stacks), 1)
    return [slice(first, min(first + size, cells)) for first in range(0, cells, size)]


def series_blocks(
    stacks: Sequence[Stack], window: Window, work: Work, folder: Path | None = None
) -> Iterator[list[np.ndarray]]:
    """For each of `cell_blocks`, a (date, cell) array of each stack.

    A file decodes whole tiles to give any cell, so the window is read once, and waits in `folder` if it is large.
    """
    blocks, cells = cell_blocks(stacks, window), window.height * window.width
    step = max(VALUES_AT_ONCE // cells, 1)
    runs = [[range(stack.count)[first : first + step] for first in range(0, stack.count, step)] for stack in stacks]
    tops = np.cumsum([0, *(stack.count for stack in stacks)]).tolist()

    def place(index: int, bands: range, block: slice) -> Window:
        return Window(tops[index] + bands.start, block.start, len(bands), block.stop - block.start)

    scratch = Scratch(Grid("", 0, 0, 1, 1, cells, tops[-1]), folder)  # a row for each date, a column for each cell
    try:
        for index, stack in enumerate(stacks):
            part = work.part(index / len(stacks), (index + 1) / len(stacks))
            for bands, values in zip(runs[index], part.map(partial(_read, stack, window), runs[index])):
                for block in blocks:
                    scratch[place(index, bands, block)] = values[:, block]
        for block in blocks:
            yield [np.concatenate([scratch[place(i, bands, block)] for bands in run]) for i, run in enumerate(runs)]
    finally:
        scratch.close()


def _read(stack: Stack, window: Window, bands: range) -> np.ndarray:
    return stack.read_bands(list(bands), window).reshape(len(bands), -1)
