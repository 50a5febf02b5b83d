"""The report of `downscalestations`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ..data.dates import Step
from ..data.series_table import CALIBRATION, VALIDATION
from ..data.stations import Network
from ..data.table import Table
from ..scores.comparison import Difference
from ..scores.table import MEAN, STATION
from ..stations.downscaling import DownscaledStations
from ..stations.gradients import without_gradients
from ..stations.scoring import CROSS_VALIDATION, finite_mean, subject_of
from ..text import listing, tr
from .blocks import Block, DataTable, Heading, KeyFigures, Report, Text, Tone, Verdict, number, with_unit
from .charts import bars, lines, scatter
from .maps import Map, maps

_GOOD_GAIN = 0.15  # of the error of the normals
_GOOD_RAIN_R, _SOME_RAIN_R, _RAIN_TOLERANCE = 0.45, 0.2, 0.15
_MOST_MISSES = 2  # times as many as an interval promises
_MOST_BARS = 30


def downscaling_report(result: DownscaledStations, importance: Table | None, network: Network | None) -> Report:
    blocks = [*skill_blocks(result, network), *_example(result), *_selection(result)]
    verdict = skill_verdict(result)
    if result.flattened:
        tone = Tone.BAD if verdict.tone is Tone.BAD else Tone.MIXED
        verdict = Verdict(verdict.text, tone, [flattening_note(), *verdict.details])
    return Report(verdict, [*blocks, *(_importance(importance) if importance else ())])


def flattening_note() -> str:
    return tr("This method cannot extrapolate, so the change is probably too small. Use METHOD=hybrid.")


def skill_verdict(result: DownscaledStations) -> Verdict:
    unseen = _unseen(result)
    mean = {name: finite_mean(values) for name, values in unseen.items() if values.dtype != object}
    details = []
    if result.settings.is_rain and result.dates.step <= Step.DAY:
        text = tr("On unseen years, rain correlates with the gauges at r = {r}.", r=number(mean["r"], 2))
        wet, heavy = (finite_mean(_relative_error(unseen, name)) for name in ("wet", "p95"))
        if np.isfinite(wet + heavy):
            text += " " + tr(
                "The number of wet days is off by {wet:.0f} % and the 95th percentile by {heavy:.0f} %, averaged over "
                "the stations.",
                wet=100 * wet,
                heavy=100 * heavy,
            )
        weak = ~(unseen["r"] >= _SOME_RAIN_R)
        good = mean["r"] >= _GOOD_RAIN_R and not (wet > _RAIN_TOLERANCE or heavy > _RAIN_TOLERANCE)
        details.append(tr("Rain is scaled to give realistic dry and heavy days, at the price of a higher RMSE."))
    else:
        text = tr(
            "On unseen years the RMSE is {rmse}, against {normal} for the normals.",
            rmse=f"{number(mean['rmse'])} {result.unit}".strip(),
            normal=number(mean["rmse_normals"]),
        )
        changes = list(map(Difference, unseen["rmse_normals"], unseen["rmse"]))
        weak = np.array([not change.is_better for change in changes])
        if worse := [station for station, change in zip(unseen["station"], changes) if change.is_worse]:
            details.append(tr("The model is worse than the normals at {ids}.", ids=listing(worse)))
        good = mean["rmse"] <= (1 - _GOOD_GAIN) * mean["rmse_normals"]
    if weak.any():
        details.append(tr("The predictors do not help at {ids}.", ids=listing(unseen["station"][weak])))
    narrow = 1 - unseen.get("coverage", np.ones(1)) > _MOST_MISSES * (1 - result.settings.interval) + 1 / unseen["n"]
    if narrow.any():
        good = good and float(narrow.mean()) <= 0.5
        details.append(
            tr(
                "The intervals are too narrow at {ids}. The record or the predictors may have drifted.",
                ids=listing(unseen["station"][narrow]),
            )
        )
    odd = [station for station, simulation in zip(result.ids, result.simulations) if simulation.odd_years]
    if odd:
        details.append(tr("The records of {ids} look faulty in some years: see the warnings.", ids=listing(odd)))
    tone = Tone.BAD if weak.mean() > 0.5 else Tone.GOOD if good and not (weak.any() or odd) else Tone.MIXED
    return Verdict(text, tone, details)


def skill_blocks(result: DownscaledStations, network: Network | None) -> Iterator[Block]:
    """Key figures, the paper's Table 2, and the scores by station."""
    unseen, scores = _unseen(result), result.scores
    figures = {
        tr("Stations"): len(result.ids),
        "NSE": finite_mean(unseen["nse"]),
        with_unit("RMSE", result.unit): finite_mean(unseen["rmse"]),
        with_unit(tr("Bias"), result.unit): finite_mean(unseen["bias"]),
    }
    if "coverage" in unseen:
        label = tr("Inside the {level:g} % interval", level=100 * result.settings.interval)
        figures[label] = 100 * finite_mean(unseen["coverage"])
    yield Heading(tr("Skill"))
    yield KeyFigures(figures)
    summary = _rows(scores, scores["scope"] == MEAN)
    del summary["station"]
    yield from _score_tables(summary, tr("Mean over the stations"), marked=subject_of(result.settings))
    stations = _rows(scores, (scores["scope"] == STATION) & (scores["subject"] == subject_of(result.settings)))
    del stations["subject"]
    yield from _score_tables(stations, tr("By station"), folded=len(result.ids) > 8)
    name = "r" if result.settings.is_rain else "nse"
    yield from station_map(network, list(unseen["station"]), unseen[name], _labels()[name], tr("On unseen years"))


def station_map(
    network: Network | None, ids: Sequence[str], values: np.ndarray, label: str, caption: str, **look: object
) -> Iterator[Block]:
    """A map, if several stations have a position."""
    by_id = dict(zip(ids, values))
    placed = network.take([station in by_id for station in network.ids]) if network else None
    if placed is not None and len(placed) > 1:
        panel = Map(network=placed, values=[by_id[station] for station in placed.ids])
        yield maps([panel], label=label, caption=caption, **look)  # type: ignore[arg-type]


def _score_tables(scores: Table, caption: str, *, marked: str = "", folded: bool = False) -> Iterator[Block]:
    """Unseen years come first. The scores that only rain has get a table of their own."""
    scores = _rows(scores, np.argsort(scores["period"] == CALIBRATION, kind="stable"))
    subject, unseen = next(iter(scores)), scores["period"] != CALIBRATION
    highlight = np.flatnonzero(unseen & (scores[subject] == marked)).tolist()
    of_rain = [name for name in _labels() if name in scores and name.endswith(("_observed", "_predicted"))]
    common = {name: values for name, values in _worded(scores).items() if name not in (*of_rain, "scope")}
    yield DataTable(common, caption, _labels(), highlight, folded)
    if of_rain:
        rain = {name: scores[name][unseen] for name in (subject, *of_rain)}
        yield DataTable(
            rain, tr("Share of wet days, and their 95th percentile, on unseen years"), _labels(), highlight, folded
        )


def _example(result: DownscaledStations) -> Iterator[Block]:
    """The station of middling skill: its last observed year, and all its validation days."""
    unseen = _unseen(result)
    station = unseen["station"][np.argsort(unseen["nse"])[(len(unseen["nse"]) - 1) // 2]]
    place = result.ids.index(station)
    record, simulation = result.records[place], result.simulations[place]
    paired = np.flatnonzero(np.isfinite(record.observed + simulation.predicted))
    later = paired[paired > record.calibration[-1]]
    if not later.size:
        return
    dates = result.dates
    shown = np.arange(max(later[0], later[-1] - 179), later[-1] + 1)
    breaks = np.flatnonzero(dates.end[shown[:-1]] != dates.start[shown[1:]]) + 1
    shown = max(np.split(shown, breaks), key=len)
    yield Heading(tr("A typical station: {station}", station=station))
    yield lines(
        dates[shown],
        {tr("Predicted"): simulation.predicted[shown]},
        result.unit,
        tr("The end of the validation years, with the prediction interval."),
        observed=record.observed[shown],
        band=(simulation.ends[0, shown], simulation.ends[1, shown]),
    )
    yield scatter(record.observed[later], {tr("Validation"): simulation.predicted[later]}, result.unit)


def _selection(result: DownscaledStations) -> Iterator[Block]:
    if result.settings.selection in ("importance", "partial"):
        counts = Counter(name for simulation in result.simulations for name in without_gradients(simulation.selected))
        names, stations = zip(*counts.most_common(_MOST_BARS))
        yield Heading(tr("Selection of predictors"))
        yield bars(names, {"": stations}, tr("Stations"), tr("How many stations use each predictor."))


def _importance(table: Table) -> Iterator[Block]:
    names = np.array(list(dict.fromkeys(table["predictor"])))
    impurity, permutation = (
        np.array([finite_mean(table[column][table["predictor"] == name]) for name in names])
        for column in ("impurity", "permutation")
    )
    order = np.argsort(-permutation)[:_MOST_BARS]
    shares = {
        tr("Permutation"): 100 * permutation[order] / (np.maximum(permutation, 0).sum() or 1),
        tr("Impurity (training fit)"): 100 * impurity[order],
    }
    yield Heading(tr("Importance of predictors"))
    yield Text(
        tr(
            "From a random forest on the calibration years at {ids}. The output IMPORTANCE has every station.",
            ids=listing(dict.fromkeys(table["station"]), 4),
        )
    )
    yield bars(names[order].tolist(), shares, "%")
    counts = np.unique(table["rank"][np.isfinite(table["oob_mse"])])
    errors = [finite_mean(table["oob_mse"][table["rank"] == count]) for count in counts]
    caption = tr("The out-of-bag error as predictors are added in order of importance.")
    yield lines(counts, {"MSE": errors}, "MSE", caption, x_label=tr("Predictors"))


def _unseen(result: DownscaledStations) -> Table:
    """Each station's validation scores, or else those of its cross-validation."""
    scores = result.scores
    own = (scores["subject"] == subject_of(result.settings)) & (scores["scope"] == STATION)
    return _rows(scores, own & (scores["period"] != CALIBRATION))


def _rows(table: Table, keep: np.ndarray) -> Table:
    return {name: values[keep] for name, values in table.items()}


def _relative_error(scores: Table, name: str) -> np.ndarray:
    observed = scores[f"{name}_observed"]
    return np.abs(scores[f"{name}_predicted"] / np.where(observed > 0, observed, np.nan) - 1)


def _worded(scores: Table) -> Table:
    words = {
        CALIBRATION: tr("Calibration (training fit)"),
        VALIDATION: tr("Validation"),
        CROSS_VALIDATION: tr("Cross-validation"),
    }
    periods = np.array([words[period] for period in scores["period"]], object)
    return scores | {"period": periods, "bias": np.round(scores["bias"], 4)}


def _labels() -> dict[str, str]:
    return {
        "subject": tr("Method"),
        "r": "r",
        "nse": "NSE",
        "rmse_normals": tr("RMSE of normals"),
        "coverage": tr("Coverage"),
        "wet_observed": tr("Wet days, observed"),
        "wet_predicted": tr("Wet days, predicted"),
        "p95_observed": tr("P95, observed"),
        "p95_predicted": tr("P95, predicted"),
    }
