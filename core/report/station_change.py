"""The reports of `projectstations` and `adjustbias`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np

from ..data.align import dates_of
from ..data.stations import Network, Series
from ..scores.ratios import known_mean
from ..stations.adjustment import Adjusted
from ..stations.change import Change, annual_cycle
from ..stations.projection import Projected
from ..stations.scoring import finite_mean
from ..text import listing, tr
from .blocks import Block, DataTable, Heading, KeyFigures, Report, Text, Tone, Verdict, number, with_unit
from .charts import bars, lines
from .station_downscaling import flattening_note, skill_blocks, skill_verdict, station_map

_MUCH_OUTSIDE = 0.25
_LEVELS = np.array([1, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 99])


def projection_report(result: Projected, network: Network | None) -> Report:
    change, skill, outside = result.change, skill_verdict(result.calibration), finite_mean(result.outside)
    leaves = tr("The scenario leaves the calibrated range on {share:.0f} % of dates.", share=100 * outside)
    details = [skill.text, *skill.details, leaves, _one_model()]
    tone = Tone.MIXED if skill.tone is Tone.GOOD and outside > _MUCH_OUTSIDE else skill.tone
    apart = np.array([simulation.follows_warming is False for simulation in result.calibration.simulations])
    if apart.any():
        details.append(
            tr(
                "The records of {ids} do not follow the air degree for degree: their change is less sure.",
                ids=listing(np.array(change.ids)[apart]),
            )
        )
    if result.flattened:
        tone = Tone.BAD
        details.insert(0, flattening_note())
    shares = dict(sorted(result.outside_by_predictor.items(), key=lambda item: -np.nan_to_num(item[1]))[:15])
    by_station = {"station": np.array(change.ids, object), "outside": 100 * result.outside}
    blocks = [
        *_change_blocks(change, network),
        Heading(tr("Outside the calibrated range")),
        Text(tr("On these dates a predictor lies beyond anything in the calibration, so the model is untested.")),
        bars(list(shares), {"": 100 * np.array(list(shares.values()))}, tr("Scenario dates (%)")),
        DataTable(by_station, tr("By station"), {"outside": tr("Scenario dates (%)")}, folded=True),
        *_climate_blocks(change, {tr("Historical run"): change.past, tr("Scenario"): change.future}),
        *skill_blocks(result.calibration, network),
    ]
    return Report(Verdict(_headline(change), tone, details), blocks)


def adjustment_report(result: Adjusted, network: Network | None) -> Report:
    raw, change = result.raw, result.change
    details = [
        tr("The unadjusted model changes by {change}.", change=_signed(raw.regional(), raw)),
        tr("The adjustment assumes that the model's bias stays the same. It cannot mend wrong weather patterns."),
        _one_model(),
    ]
    runs = {
        tr("Model, unadjusted"): raw.past,
        tr("Historical run, adjusted (training fit)"): change.past,
        tr("Scenario, adjusted"): change.future,
    }
    summary = {
        "station": np.array(change.ids, object),
        "observed": known_mean(change.truth.values),
        "model": known_mean(raw.past.values),
        "raw": raw.overall(),
        "change": change.overall(),
    }
    labels = {
        "observed": tr("Observed"),
        "model": tr("Model, unadjusted"),
        "raw": with_unit(tr("Change, unadjusted"), _unit(change)),
        "change": with_unit(tr("Change"), _unit(change)),
    }
    blocks = [
        *_change_blocks(change, network),
        *_climate_blocks(change, runs),
        DataTable(summary, tr("Means by station"), labels, folded=len(change.ids) > 12),
    ]
    return Report(Verdict(_headline(change), Tone.NEUTRAL, details), blocks)


def _headline(change: Change) -> str:
    return tr(
        "The stations change by {change} on average between {past} and {future}.",
        change=_signed(change.regional(), change),
        past=_years(change.past),
        future=_years(change.future),
    )


def _one_model() -> str:
    return tr("This is one run of one climate model. Others will differ.")


def _change_blocks(change: Change, network: Network | None) -> Iterator[Block]:
    overall, table, label = change.overall(), change.change_table(), with_unit(tr("Change"), _unit(change))
    yield KeyFigures(
        {
            tr("Mean change"): _signed(change.regional(), change),
            tr("Lowest"): _signed(np.fmin.reduce(overall), change),
            tr("Highest"): _signed(np.fmax.reduce(overall), change),
        }
    )
    yield Heading(tr("Change by station and month"))
    labels = {name: name.removeprefix("change_") for name in table if name.startswith("change_")}
    yield DataTable(table, label, labels | {"change": tr("All months")}, folded=len(change.ids) > 20)
    yield from station_map(network, change.ids, overall, label, "", variable=change.variable, centred=True)


def _climate_blocks(change: Change, runs: Mapping[str, Series]) -> Iterator[Block]:
    """The annual cycle and the distribution, averaged over the stations."""
    cycles = {label: known_mean(annual_cycle(run).T) for label, run in runs.items()}
    months = np.flatnonzero(np.isfinite(list(cycles.values())).all(axis=0))
    months = np.roll(months, -int(np.argmax(np.diff(months, prepend=months[-1:] - 12))))  # a winter starts in December
    yield Heading(tr("The model beside the observations"))
    yield lines(
        [f"{month + 1:02d}" for month in months],
        {label: cycle[months] for label, cycle in cycles.items()},
        change.unit,
        tr("Monthly means, averaged over the stations."),
        x_label=tr("Month"),
        observed=known_mean(annual_cycle(change.truth).T)[months],
    )
    yield lines(
        _LEVELS,
        {label: _percentiles(run, months) for label, run in runs.items()},
        change.unit,
        tr("Percentiles, averaged over the stations."),
        x_label=tr("Percentile"),
        observed=_percentiles(change.truth, months),
    )


def _percentiles(run: Series, months: np.ndarray) -> np.ndarray:
    samples = (values[np.isfinite(values)] for values in run.values[np.isin(dates_of(run).month - 1, months)].T)
    found = [np.percentile(sample, _LEVELS) for sample in samples if sample.size]
    return known_mean(np.reshape(found, (-1, len(_LEVELS))))


def _years(run: Series) -> str:
    return f"{dates_of(run).year[0]}–{dates_of(run).year[-1]}"


def _unit(change: Change) -> str:
    return "%" if change.is_relative else change.unit


def _signed(value: float, change: Change) -> str:
    return f"{'+' if value > 0 else ''}{number(value, 2)} {_unit(change)}".strip()
