from dataclasses import replace

import numpy as np
import pytest
from station_climate import moved, predictors, temperature

from climate_downscaling.core.stations.downscaling import downscale_stations
from climate_downscaling.core.stations.features import HybridFeatures
from climate_downscaling.core.stations.ridge import moments, ridge_path, squared_errors
from climate_downscaling.core.stations.selection import select
from climate_downscaling.core.stations.settings import StationSettings
from climate_downscaling.core.work import Work


def test_the_ridge_is_that_of_scikit_learn():
    linear_model = pytest.importorskip("sklearn.linear_model")
    random = np.random.default_rng(0)
    x, y = random.normal(2, 1, (200, 4)), random.normal(5, 1, 200)
    path = ridge_path(moments(x, y))
    for column, penalty in ((0, 3e-5), (-1, 10)):
        peer = linear_model.Ridge(200 * penalty).fit(x, y)
        np.testing.assert_allclose(path[:, column], [*peer.coef_, peer.intercept_])
        assert squared_errors(path, moments(x, y))[column] == pytest.approx(np.sum((peer.predict(x) - y) ** 2))


def test_constrained_slopes_are_those_found_by_substitution():
    random = np.random.default_rng(0)
    x = random.normal(size=(200, 2))
    y = x @ [0.2, 0.3] + random.normal(size=200)
    first = np.polyfit(x[:, 0] - x[:, 1], y - x[:, 1], 1)[0]
    np.testing.assert_allclose(ridge_path(moments(x, y), np.ones(2))[:2, 0], [first, 1 - first], atol=1e-4)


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
