"""The page for a seasonal forecast: whether it has skill, what it says, and how past years went."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..data.stations import Network
from ..data.variables import Variable
from ..scores.probabilistic import reliability
from ..scores.ratios import known_mean
from ..scores.table import ALL, STATION
from ..seasonal.forecast import Forecast
from ..seasonal.months import month_labels
from ..seasonal.study import HINDCAST, UNOBSERVED, VALIDATION
from ..seasonal.verification import PREDICTED, Verification
from ..text import tr
from .blocks import Block, DataTable, Figure, Heading, KeyFigures, Report, Text, Tone, Verdict, with_unit
from .charts import bars, lines
from .drawing import COLOURS, SOFT, draw
from .forecast_scores import ANOMALY_SCORES, diagnosis_note, fixed, score_table, shuffling_note
from .maps import Map, maps

_SHOWN_INDICES = 12
_MODEST_SKILL = 0.05


def forecast_report(forecast: Forecast, verification: Verification, network: Network | None) -> Report:
    if network is not None:
        network = network.take([network.ids.index(id_) for id_ in forecast.study.seasons.ids])
    overall, importance = verification.overall, forecast.importance
    figures = {"RPSS": "rpss", tr("ROC area"): "roc_area", "Ps": "ps", "Cc": "cc", "Pc": "pc"}
    blocks = [
        KeyFigures({label: fixed(name, overall[name]) for label, name in figures.items()}),
        *_outlook(forecast, verification, network),
        *_skill(forecast, verification),
        *_past_years(forecast, network),
        Heading(tr("Indices")),
        bars(
            importance["predictor"][:_SHOWN_INDICES].tolist(),
            {"": (100 * importance["importance"][:_SHOWN_INDICES]).round(2)},
            tr("Variance explained in hindcasts (%)"),
            tr("What the hindcasts lose when an index is reversed. Without skill, the order is chance."),
        ),
    ]
    return Report(_verdict(forecast, verification), blocks)


def _verdict(forecast: Forecast, verification: Verification) -> Verdict:
    overall, skilful = verification.overall, verification.station_has_skill
    details = [
        *diagnosis_note(forecast.study),
        tr(
            "In {years} years that the model did not see, its RPSS is {rpss} (p = {p}). Climatology scores 0, and a "
            "perfect forecast 1. Stations with skill of their own: {skilful} of {stations}.",
            years=int((forecast.splits != UNOBSERVED).sum()),
            rpss=fixed("rpss", overall["rpss"]),
            p=fixed("rpss_p", overall["rpss_p"]),
            skilful=int(skilful.sum()),
            stations=len(skilful),
        ),
    ]
    if not verification.has_skill:
        return Verdict(tr("There is no skill: climatology is as good a guide as these indices."), Tone.BAD, details)
    if verification.is_mostly_trend:
        return Verdict(tr("The indices beat climatology, but a plain trend does much of that."), Tone.MIXED, details)
    if overall["rpss"] < _MODEST_SKILL:
        return Verdict(tr("The indices beat climatology, but only slightly."), Tone.MIXED, details)
    return Verdict(tr("The indices beat climatology."), Tone.GOOD, details)


def _outlook(forecast: Forecast, verification: Verification, network: Network | None) -> Iterator[Block]:
    study, outlook, seasons = forecast.study, forecast.outlook, forecast.study.seasons
    year, skilful = study.shown_year, verification.station_has_skill
    row = forecast.years.tolist().index(year)
    yield Heading(tr("The season of {year}", year=year))
    yield Text(
        tr(
            "{season}, from the indices of {months}.",
            season=month_labels(year, seasons.season.offsets),
            months=month_labels(year, study.indices.offsets),
        )
    )
    anomaly = with_unit(tr("Anomaly"), seasons.anomaly_unit)
    if network is not None:
        panels = [
            Map(tr("All stations"), network=network, values=outlook.predicted[row]),
            Map(tr("Stations with skill"), network=network, values=np.where(skilful, outlook.predicted[row], np.nan)),
        ]
        yield maps(panels, seasons.variable, anomaly, centred=True)
    below, near, above = np.nan_to_num(100 * outlook.probabilities[row].T).round().astype(int)
    columns = {
        tr("Station"): np.array(seasons.ids, object),
        anomaly: outlook.predicted[row],
        with_unit(tr("Value"), seasons.unit): seasons.variable.from_anomaly(
            outlook.predicted[row], outlook.normal[row]
        ),
        with_unit(tr("Normal"), seasons.unit): outlook.normal[row],
        tr("Below normal (%)"): below,
        tr("Near normal (%)"): near,
        tr("Above normal (%)"): above,
        tr("Skill"): np.where(skilful, tr("yes"), tr("no")).astype(object),
    }
    yield DataTable(columns, tr("By station"), folded=network is not None)


def _skill(forecast: Forecast, verification: Verification) -> Iterator[Block]:
    scores = verification.scores
    regional, predicted = scores["scope"] == ALL, scores["subject"] == PREDICTED
    summary = regional & np.isin(scores["period"], [ALL, HINDCAST, VALIDATION])
    probabilistic = ("rpss", "rpss_shuffled", "rpss_p", "roc_area", "roc_area_shuffled", "roc_area_p")
    yield Heading(tr("Skill"))
    yield score_table(scores, summary & predicted, ["period", "n", *probabilistic], tr("Tercile probabilities"))
    tested = [name for score in ("ps", "cc", "pc") for name in (score, f"{score}_shuffled", f"{score}_p")]
    yield score_table(scores, summary, ["subject", "period", *tested], tr("Anomalies, and classes as issued"))
    yield shuffling_note()
    yield _reliability(forecast)
    by_station = ["station", "n", "rpss", "rpss_p", "roc_area", *ANOMALY_SCORES]
    yield score_table(scores, scores["scope"] == STATION, by_station, tr("By station"), folded=True)
    by_year = ["subject", "period", "n", "rpss", *ANOMALY_SCORES]
    yield score_table(scores, regional & ~summary, by_year, tr("By year"), folded=True)


def _reliability(forecast: Forecast) -> Figure:
    outlook = forecast.outlook
    warm = forecast.study.seasons.variable is Variable.TEMPERATURE
    colours = dict(zip((tr("Below normal"), tr("Above normal")), COLOURS[:2] if warm else COLOURS[1::-1]))
    with draw(3.4, 3.8) as drawing:
        axes = drawing.canvas.add_subplot(xlabel=tr("Forecast probability"), ylabel=tr("Observed frequency"))
        axes.plot([0, 1], [0, 1], color=SOFT, linewidth=0.8)
        for event, colour in zip((0, 2), colours.values()):
            happened = np.where(np.isnan(outlook.tercile), np.nan, outlook.tercile == event)
            axes.plot(*reliability(outlook.probabilities[..., event], happened), "o-", color=colour, markersize=4)
    return drawing.figure(tr("Probabilities that can be taken at their word lie on the diagonal."), colours)


def _past_years(forecast: Forecast, network: Network | None) -> Iterator[Block]:
    outlook, seasons = forecast.outlook, forecast.study.seasons
    anomaly = with_unit(tr("Anomaly"), seasons.anomaly_unit)
    yield Heading(tr("Year by year"))
    yield lines(
        forecast.years,
        {tr("Forecast"): known_mean(outlook.predicted, axis=1)},
        anomaly,
        tr("The mean of the stations. No year was seen by the model that forecast it."),
        observed=known_mean(outlook.observed, axis=1),
    )
    if network is None:
        return
    # Maps come three abreast, so three years' forecasts stand above their observations.
    threes = int(np.clip(-(-len(forecast.study.validation) // 3), 2, 4))
    rows = np.flatnonzero(forecast.splits != UNOBSERVED)[-3 * threes :].reshape(threes, 3)
    yield Text(
        tr("Each row of maps has its own scale. A forecast is smaller than what happened, as far as it is unsure.")
    )
    for three in rows:
        for side, values in {tr("Forecast"): outlook.predicted, tr("Observed"): outlook.observed}.items():
            panels = [Map(f"{forecast.years[row]}: {side}", network=network, values=values[row]) for row in three]
            yield maps(panels, seasons.variable, anomaly, centred=True)
