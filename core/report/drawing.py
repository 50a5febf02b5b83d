"""A matplotlib drawing as a block of a report, from any thread."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from threading import RLock
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.rcsetup import cycler
from matplotlib.text import Text
from matplotlib.ticker import FixedFormatter, Formatter, FuncFormatter

from ..work import Work
from .blocks import Figure

PAGE_WIDTH = 9.4  # inches

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7a7a7a", "#c7b800")
INK, SOFT, LINE = "#1f2933", "#5b6773", "#dfe4e8"

_STYLE = {
    # Text stays text: the browser has fonts for every script.
    "svg.fonttype": "none",
    "svg.hashsalt": "downscaling",
    "font.size": 9,
    "text.color": INK,
    "axes.titlesize": 10,
    "axes.titley": 1.0,  # spares measuring the axes for each title
    "axes.labelcolor": SOFT,
    "axes.edgecolor": "#aab3bb",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": cycler(color=COLOURS),
    "xtick.color": SOFT,
    "ytick.color": SOFT,
    "grid.color": LINE,
    "grid.linewidth": 0.6,
    "lines.linewidth": 1.5,
    "legend.frameon": False,
}
_PER_PROCESS = ("backend", "backend_fallback", "interactive")

# matplotlib's settings and fonts belong to the whole process, and two algorithms may run at once.
_lock = RLock()


class Margins(NamedTuple):
    """Around the panels, in inches."""

    left: float
    bottom: float
    right: float
    top: float


@dataclass
class Drawing:
    canvas: Canvas
    svg: str = ""

    def panels(self, count: int, columns: int) -> list[Axes]:
        """`count` axes, row by row."""
        return [self.canvas.add_subplot(-(-count // columns), columns, index + 1) for index in range(count)]

    def figure(self, caption: str = "", legend: Mapping[str, str] | None = None) -> Figure:
        """The block. Call it after the `with` block."""
        return Figure(self.svg, caption, legend or {})


@contextmanager
def draw(height: float = 3.2, width: float = PAGE_WIDTH, margins: Margins | None = None) -> Iterator[Drawing]:
    """A blank canvas in the report's style, whatever settings the user or other plugins gave matplotlib.

    Without `margins`, matplotlib finds them by drawing everything twice more.
    """
    Work().advance(0)
    defaults = {key: matplotlib.rcParamsDefault[key] for key in matplotlib.rcParamsDefault if key not in _PER_PROCESS}
    style = {key: value for key, value in _STYLE.items() if key in defaults}
    with _lock, warnings.catch_warnings(), matplotlib.rc_context():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        warnings.filterwarnings("ignore", r"\s*The \S+ rcparam was deprecated")  # matplotlib 3.3, of its own defaults
        matplotlib.rcParams.update({**defaults, **style})
        drawing = Drawing(Canvas(figsize=(width, height), constrained_layout=margins is None))
        if margins is not None:
            left, bottom, right, top = margins
            drawing.canvas.subplots_adjust(left / width, bottom / height, 1 - right / width, 1 - top / height)
        yield drawing
        _escape_dollars(drawing.canvas)
        text = io.StringIO()
        drawing.canvas.savefig(
            text, format="svg", dpi=130, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
        )
    drawing.svg = text.getvalue()[text.getvalue().index("<svg") :]


def _escape_dollars(canvas: Canvas) -> None:
    """Or a name with two of them would be parsed as a formula."""
    for text in canvas.findobj(Text):
        text.set_text(text.get_text().replace("$", r"\$"))
    for axis in (axis for axes in canvas.axes for axis in (axes.xaxis, axes.yaxis)):
        label = axis.get_major_formatter()  # which writes the ticks' text anew at each drawing
        if isinstance(label, (FixedFormatter, FuncFormatter)):
            axis.set_major_formatter(partial(_escaped_tick, label))


def _escaped_tick(label: Formatter, value: float, place: int | None) -> str:
    return str(label(value, place)).replace("$", r"\$")


def colours_of(labels: Iterable[str]) -> dict[str, str]:
    return dict(zip(labels, cycle(COLOURS)))


def columns_for(panels: int) -> int:
    return 2 if panels == 4 else max(min(panels, 3), 1)


def shortened(label: object, limit: int = 36) -> str:
    text = str(label)
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[-(limit // 2 - 1) :]}"
