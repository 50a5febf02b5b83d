import numpy as np
import pytest
from station_noise import downscaling_claims, network_claims, noise

from climate_downscaling.core.data.stations import PredictorTable, Series
from climate_downscaling.core.report.station_downscaling import skill_verdict
from climate_downscaling.core.stations.blocks import block_difference, time_folds
from climate_downscaling.core.stations.downscaling import downscale_stations
from climate_downscaling.core.stations.settings import StationSettings
from climate_downscaling.core.work import Work

EVERY_YEAR = {"calibration_end": "2100"}


@pytest.mark.parametrize("persistence", [0, 0.99])
@pytest.mark.parametrize(
    ("claims", "options"),
    [
        (downscaling_claims, {"method": "forest", **EVERY_YEAR}),
        (downscaling_claims, {"method": "linear", "columns": 60, "selection": "partial", "keep": 2, **EVERY_YEAR}),
        (downscaling_claims, {"method": "linear", "rain": True}),
        (network_claims, {}),
        (network_claims, {"method": "classic"}),
    ],
)
def test_noise_is_not_taken_for_skill_and_a_signal_is(claims, options, persistence):
    assert sum(claims(seed, persistence, **options) for seed in range(16)) <= 1
    assert claims(0, 0.5, signal=2, **options)


def test_a_forest_that_learned_slow_noise_is_called_worse_and_its_intervals_hold():
    dates, values = noise(0, 0.99, 24, 7)
    table = PredictorTable("noise", None, dates, tuple("abcdef"), values[:, None, 1:])
    settings = StationSettings(method="forest", trees=10, calibration_end="1979")
    result = downscale_stations(table, Series("station", ("a",), dates, values[:, :1]), settings, Work())
    assert skill_verdict(result).text.startswith("Worse than the normals")
    assert 0.82 < result.simulations[0].scores[-1]["coverage"] < 0.96


def test_the_interval_over_years_holds_the_true_difference():
    dates, values = noise(1, 0.95, 10, 400)
    ends = [
        block_difference(dates, np.zeros(len(dates)), *values[:, [run, run + 200]].T).interval for run in range(200)
    ]
    assert 0.93 <= np.mean([low < 0 < high for low, high in ends]) < 1


@pytest.mark.parametrize(("years", "changes"), [(3, 2), (2, 2), (1, 12)])
def test_folds_are_thirds_unless_a_season_would_go_unseen(years, changes):
    assert np.count_nonzero(np.diff(time_folds(noise(0, 0, years, 1)[0]))) == changes
