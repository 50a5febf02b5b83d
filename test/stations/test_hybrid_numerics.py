from dataclasses import replace

import numpy as np
import pytest
from station_climate import moved, predictors, temperature

from climate_downscaling.core.stations.downscaling import downscale_stations
from climate_downscaling.core.stations.features import HybridFeatures
from climate_downscaling.core.stations.model import fit_station
from climate_downscaling.core.stations.ridge import Ridge
from climate_downscaling.core.stations.selection import select
from climate_downscaling.core.stations.settings import StationSettings
from climate_downscaling.core.work import Work


def test_the_ridge_is_that_of_scikit_learn():
    linear_model = pytest.importorskip("sklearn.linear_model")
    random = np.random.default_rng(0)
    x, y = random.normal(2, 1, (200, 4)), random.normal(5, 1, 200)
    path = Ridge(x, np.ones(200, bool)).path(y)
    for column, penalty in ((0, 3e-5), (-1, 10)):
        peer = linear_model.Ridge(200 * penalty).fit(x, y)
        np.testing.assert_allclose(path[:, column], [*peer.coef_, peer.intercept_])


def test_constrained_slopes_are_those_found_by_substitution():
    random = np.random.default_rng(0)
    x = random.normal(size=(200, 2))
    y = x @ [0.2, 0.3] + random.normal(size=200)
    first = np.polyfit(x[:, 0] - x[:, 1], y - x[:, 1], 1)[0]
    np.testing.assert_allclose(Ridge(x, np.ones(200, bool)).path(y, np.ones(2))[:2, 0], [first, 1 - first], atol=1e-4)


@pytest.mark.parametrize("selection", ["all", "pca"])
def test_the_direction_of_warming_is_how_the_features_move(selection):
    table = predictors(years=3)
    table = table.on_dates(table.dates.month <= 4)
    y = temperature(table).values[:, 0]
    features = HybridFeatures(select(table, np.arange(len(y)), y, StationSettings(selection=selection)))
    x, warmer = features(table), features(moved(table, shift=[1, 0, 0]))
    direction = features.uniform_warming(x, y, table.dates).direction
    np.testing.assert_allclose(direction, np.mean(warmer - x, axis=0), atol=1e-5)


@pytest.mark.parametrize("method", ["hybrid", "forest"])
def test_the_order_of_predictors_does_not_matter(method):
    table, settings = predictors(years=3), StationSettings(method=method, trees=10)
    backwards = replace(table, columns=table.columns[::-1], values=table.values[:, :, ::-1])
    first, second = (downscale_stations(given, temperature(table), settings, Work()) for given in (table, backwards))
    np.testing.assert_equal(first.table(), second.table())


def test_a_drifting_predictor_with_any_name_and_unit_does_not_eat_the_warming():
    """Humidity drifts in the reanalysis only. In the early years the station happens to drift against it."""
    table = predictors(years=18, persistence=0.7)
    years = (table.dates.year - 2001)[:, None]
    table.values[:, :, 0] += 1.5 * (years >= 12)
    observed = temperature(table)
    observed.values[:] -= 0.12 * np.minimum(years, 11) * (years < 12) + 0.66 * (years >= 12)
    table.values[:, :, 2] += 0.25 * years
    standardised = (table.values - table.values.mean(axis=0)) / table.values.std(axis=0)
    odd = replace(table, columns=("v1", "v2", "v3"), values=standardised)
    predicted = (
        downscale_stations(odd, observed, StationSettings(calibration_end="2012"), Work()).simulations[0].predicted
    )
    late = years[:, 0] >= 12
    warming = [values[late].mean() - values[~late].mean() for values in (predicted, observed.values)]
    assert warming[0] == pytest.approx(warming[1], abs=0.2)


def test_a_few_useful_predictors_are_found_among_hundreds():
    table = predictors(years=3)
    useless = np.random.default_rng(1).normal(size=(len(table.dates), 1, 400))
    columns = (*table.columns, *(f"p{number}" for number in range(400)))
    wide = replace(table, columns=columns, values=np.dstack([table.values, useless]))
    observed = replace(temperature(table), values=temperature(table).values + 2 * useless[:, :, 77])
    simulation = downscale_stations(wide, observed, StationSettings(), Work()).simulations[0]
    assert {"tas", "p77"} <= set(simulation.selected)
    assert len(simulation.selected) < 6
    assert simulation.scores[-1]["rmse"] < 1.75
    assert simulation.skill.is_better


@pytest.mark.parametrize("scale", [1, 0.2])
def test_an_unnamed_temperature_that_is_blurred_by_noise_keeps_the_warming(scale):
    table = predictors(years=10, persistence=0.7)
    observed = temperature(table, noise=0.5)
    blurred = moved(table, shift=np.random.default_rng(9).normal(size=table.values.shape) * [1.5, 0, 0])
    odd, rows = replace(moved(blurred, scale), columns=("a", "b", "c")), np.arange(len(table.dates))
    warming = {}
    for follows in (True, False):
        model = fit_station(odd, observed.values[:, 0], rows, StationSettings(follow_warming=follows))
        warming[follows] = np.mean(model.predict(moved(odd, shift=[4 * scale, 0, 0])) - model.predict(odd))
    assert warming[False] < warming[True] == pytest.approx(4, abs=0.2)
