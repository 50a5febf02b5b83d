"""Records that are awkward in one way each, and their clean equivalents, worked out without the plugin."""

import csv
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import groupby

import numpy as np
from grid_files import time_axis, write_netcdf

START = datetime(2001, 1, 1)
LONGITUDES, LATITUDES = 10.125 + np.arange(4) / 4, 46.875 - np.arange(4) / 4
STATIONS = {f"S{row}{column}": (row, column) for row, column in [(0, 0), (0, 3), (1, 1), (2, 2), (3, 0), (3, 3)]}

# The start of the period in which an instant lies.
STEPS = {
    "hour": lambda time: time,
    "6 hours": lambda time: time.replace(hour=time.hour // 6 * 6),
    "day": lambda time: time.replace(hour=0),
    "pentad": lambda time: time.replace(hour=0, day=min((time.day - 1) // 5, 5) * 5 + 1),
    "dekad": lambda time: time.replace(hour=0, day=min((time.day - 1) // 10, 2) * 10 + 1),
    "month": lambda time: time.replace(hour=0, day=1),
}
UNITS = {"mm": (1, 0), "0.1 mm": (10, 0), "inches": (1 / 25.4, 0), "degC": (1, 0), "K": (1, 273.15)}
UNITS |= {"centigrade": (1, 0), "degF": (1.8, 32)}


@dataclass(frozen=True)
class Case:
    step: str = "day"
    other_step: str = "month"  # of the input that the record is paired with
    calendar: str = "standard"  # of that input
    unit: str = "mm"
    flaw: str = ""  # of a few values: gap, negative, extreme or filled

    @property
    def is_rain(self):
        return self.unit in ("mm", "0.1 mm", "inches")

    @property
    def variable(self):
        return "precipitation" if self.is_rain else "temperature"


@dataclass(frozen=True)
class Record:
    """`values[time, row, column]` are the truth, in mm or °C. `flawed` marks those that the files spoil."""

    case: Case
    times: list
    values: np.ndarray
    flawed: np.ndarray

    @classmethod
    def of(cls, case, days, seed=0):
        hours = range(0, days * 24, 1 if case.step == "hour" else 24)
        times = sorted({STEPS[case.step](START + timedelta(hours=hour)) for hour in hours})
        random = np.random.default_rng(seed)
        weather = random.gamma(2, 2, (len(times), 1, 1)) * random.uniform(0.6, 1.4, (len(times), 4, 4))
        flawed = np.zeros(weather.shape, bool)
        if case.flaw:
            for place, (row, column) in enumerate(list(STATIONS.values())[:3]):
                flawed[3 + 35 * place :: 2000, row, column] = True
        # Rounding must not change a rank: quarters add up exactly, and means are never tied.
        return cls(case, times, 1 + (np.round(weather * 4) / 4 if case.is_rain else weather), flawed)

    def clean(self, step=None):
        """In the usual unit, without the flawed values, and summed or averaged to `step` where it is complete."""
        values, step = np.where(self.flawed, np.nan, self.values), step or self.case.step
        periods = groupby(range(len(self.times)), lambda row: STEPS[step](self.times[row]))
        times, rows = zip(*((time, list(rows)) for time, rows in periods))
        values = np.array([(np.sum if self.case.is_rain else np.mean)(values[part], axis=0) for part in rows])
        case = replace(self.case, step=step, unit="mm" if self.case.is_rain else "degC", flaw="")
        return Record(case, list(times), values, np.zeros(values.shape, bool))

    def paired(self):
        """Clean, and as it should meet the other input. A model's calendar has no 31st."""
        clean = self.clean(self.case.other_step)
        if self.case.calendar == "360_day":
            clean.values[[time.day == 31 for time in clean.times]] = np.nan
        return clean

    @property
    def stored(self):
        factor, offset = UNITS[self.case.unit]
        spoilt = {"negative": -5 - 9 * self.values, "extreme": 5000 + self.values, "filled": 3 * self.values}
        return np.where(self.flawed, spoilt.get(self.case.flaw, np.nan), self.values) * factor + offset

    @property
    def labels(self):
        width = {"hour": 16, "6 hours": 16, "month": 7}.get(self.case.step, 10)
        return [time.isoformat()[:width] for time in self.times]

    def table(self, path, stations=6):
        stored, labels = self.stored, self.labels
        rows = [
            [name, label, "" if np.isnan(value) else f"{value:.15g}", self.case.unit, int(is_flawed)]
            for name, cell in list(STATIONS.items())[:stations]
            for label, value, is_flawed in zip(labels, stored[(..., *cell)], self.flawed[(..., *cell)])
        ]
        width = 5 if self.case.flaw == "filled" else 4
        return write_rows(path, [row[:width] for row in [["station", "date", "value", "unit", "filled"], *rows]])

    def grid(self, path, calendar="standard", name=None):
        """With a model's calendar, the same values simply follow its days."""
        beyond = [self.times[-1] + timedelta(hours=hour) for hour in range(1, 800)]
        end = next(time for time in beyond if STEPS[self.case.step](time) != self.times[-1])
        edges = np.array([(time - START) / timedelta(hours=1) for time in [*self.times, end]])
        axes = {
            "time": time_axis(edges[:-1], "hours since 2001-01-01", calendar=calendar, bounds="time_bnds"),
            "lat": (LATITUDES, {"units": "degrees_north"}),
            "lon": (LONGITUDES, {"units": "degrees_east"}),
            "bnds": 2,
        }
        variables = {
            name or ("pr" if self.case.is_rain else "tas"): ("time lat lon", self.stored, {"units": self.case.unit}),
            "time_bnds": ("time bnds", np.column_stack([edges[:-1], edges[1:]]), {}),
        }
        return write_netcdf(path, axes, variables)


def other_input(case, days, seed=1):
    """A flawless model or satellite at the other step, which knows something of the truth."""
    truth, noise = (Record.of(replace(case, flaw=""), days, part).clean(case.other_step) for part in (0, seed))
    return replace(truth, values=0.75 * truth.values + 0.25 * noise.values)


def model_table(path, record, stations=2):
    """A long table in the case's calendar."""
    labels = record.labels
    if record.case.calendar == "360_day":
        labels = [f"{2001 + day // 360}-{day // 30 % 12 + 1:02d}-{day % 30 + 1:02d}" for day in range(len(labels))]
    rows = [
        [name, label, value]
        for name, (row, column) in list(STATIONS.items())[:stations]
        for label, value in zip(labels, record.values[:, row, column])
    ]
    return write_rows(path, [["station", "date", "pr" if record.case.is_rain else "tas"], *rows])


def stations_table(path):
    rows = [[name, LONGITUDES[column], LATITUDES[row], 500 + 40 * row] for name, (row, column) in STATIONS.items()]
    return write_rows(path, [["station", "lon", "lat", "elevation"], *rows])


def write_rows(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path
