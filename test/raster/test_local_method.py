from itertools import permutations

import numpy as np
import pytest
from landscapes import OTHER, RAIN, TEMPERATURE, block_means, downscaled, fine, hills, rmse, smooth_noise, stack

from climate_downscaling.core.data.stack import ArraySink
from climate_downscaling.core.raster.local import Smooth
from climate_downscaling.core.raster.pipeline import Settings, downscale
from climate_downscaling.core.raster.slopes import _departures, high_pass
from climate_downscaling.core.spatial.filters import times_correlation
from climate_downscaling.core.work import Work

SHAPE, FACTOR = (200, 240), 8
DEM = hills(SHAPE)
WEATHER = smooth_noise(SHAPE, 12, 7)


def coarse_of(truth, factor=FACTOR):
    return stack(block_means(truth, factor), 1000 * factor, "coarse")


def error(truth, predictors, variable, **settings):
    return rmse(downscaled(coarse_of(truth), predictors, variable, **settings)[0], truth)


def smooth_error(truth, variable):
    return error(truth, [fine(DEM)], variable, method=Smooth())


@pytest.mark.parametrize(
    ("truth", "variable", "share"),
    [
        (3 * WEATHER + 0.01 * DEM, OTHER, 0.1),
        (WEATHER - 0.0065 * DEM, TEMPERATURE, 0.05),
        (WEATHER + 0.004 * DEM, TEMPERATURE, 0.15),  # an inversion
        (40 * np.exp(0.3 * WEATHER + DEM / 1500), RAIN, 0.15),
        (0.01 * (DEM - 1500) * np.linspace(-1, 1, SHAPE[1]), OTHER, 0.25),  # the slope changes sign
    ],
)
def test_a_planted_dependence_on_height_is_recovered(truth, variable, share):
    assert error(truth, [fine(DEM, role="dem")], variable) < share * smooth_error(truth, variable)


def test_a_predictor_that_varies_mostly_inside_cells_is_used_when_it_is_the_cause():
    cause = smooth_noise(SHAPE, 0.5, 3)
    assert error(10 + 2 * cause, [fine(cause)], OTHER) < 0.05


@pytest.mark.parametrize("sigma", [0, 1.5, 6])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_useless_predictor_does_no_harm(sigma, seed):
    truth = 40 * np.exp(0.3 * WEATHER + DEM / 1500 + 0.05 * smooth_noise(SHAPE, 2, 9))
    useless, dem = fine(smooth_noise(SHAPE, sigma, 50 + seed)), fine(DEM, role="dem")
    assert error(truth, [useless], RAIN) < 1.03 * smooth_error(truth, RAIN)
    assert error(truth, [dem, useless], RAIN) < 1.03 * error(truth, [dem], RAIN)


def test_constant_and_repeated_predictors_change_little():
    truth = 3 * WEATHER + 0.01 * DEM
    alone = downscaled(coarse_of(truth), [fine(DEM)], OTHER)
    crowded = downscaled(coarse_of(truth), [fine(DEM), fine(DEM), fine(np.full(SHAPE, 293.15))], OTHER)
    assert rmse(alone, crowded) < 0.03


def test_the_result_follows_a_change_of_units():
    truth = 3 * WEATHER + 0.01 * DEM + smooth_noise(SHAPE, 2, 5)
    plain = downscaled(coarse_of(truth), [fine(DEM)], OTHER)
    scaled = downscaled(coarse_of(1e-5 * truth + 1e-3), [fine(3.28 * DEM + 5000)], OTHER)
    np.testing.assert_allclose((scaled - 1e-3) / 1e-5, plain, atol=0.02)


def patchy_rain():
    """Its slope on height changes from place to place, which takes the solver many steps."""
    return 40 * np.exp(0.3 * WEATHER + DEM / 1500 * (1 + 0.3 * smooth_noise(SHAPE, 20, 4)))


@pytest.mark.parametrize("seed", range(3))
def test_rounding_of_the_input_does_not_move_the_result(seed):
    truth, dem = patchy_rain(), [fine(DEM, role="dem")]
    rounded = truth * (1 + 1e-6 * np.random.default_rng(seed).normal(size=SHAPE))
    first, second = (downscaled(coarse_of(values), dem, RAIN) for values in (truth, rounded))
    np.testing.assert_allclose(second, first, rtol=1e-4)


def test_the_order_of_the_predictors_does_not_move_the_result():
    cover, gappy = smooth_noise(SHAPE, 3, 21), smooth_noise(SHAPE, 4, 22)
    coarse = coarse_of(patchy_rain() * np.exp(0.1 * cover - 0.1 * gappy))
    gappy[40:90, 100:170] = np.nan
    predictors = [fine(DEM, role="dem"), fine(cover), fine(gappy)]
    first, *others = (downscaled(coarse, list(order), RAIN) for order in permutations(predictors))
    for other in others:
        np.testing.assert_allclose(other, first, rtol=1e-4)


def correlation_matrix(shape):
    size = shape[0] * shape[1]
    return times_correlation(np.eye(size, dtype=np.float32).reshape(size, *shape), 3.0).reshape(size, size)


def test_the_correlation_of_slopes_is_nearly_gaussian_and_positive_semi_definite():
    matrix, positions = correlation_matrix((1, 80)), np.arange(80)
    np.testing.assert_allclose(matrix, np.exp(-((positions[:, None] - positions) ** 2) / 18), atol=0.02)
    assert np.linalg.eigvalsh(matrix).min() > -1e-5


def test_the_varying_slopes_equal_those_of_a_direct_solution():
    random, shape, variances = np.random.default_rng(0), (14, 17), np.array([0.5, 0.05])
    residual, *predictors = random.normal(size=(3, *shape)).astype(np.float32)
    precision = random.uniform(1, 50, shape).astype(np.float32)
    correlation = correlation_matrix(shape).astype(float)
    cross = [variance * correlation * x.ravel() for variance, x in zip(variances, predictors)]
    signal = sum(x.reshape(-1, 1) * part for x, part in zip(predictors, cross))
    expected = np.array(cross) @ np.linalg.solve(signal + np.diag(1 / precision.ravel()), residual.ravel())
    found = _departures(residual[None], np.array([predictors]), precision[None], variances[None])
    np.testing.assert_allclose(found.reshape(2, -1), expected, atol=1e-3)


def test_a_plane_has_no_detail_even_beside_edges_and_gaps():
    rows, columns = np.indices((12, 15), np.float32)
    plane = 290 + 0.5 * rows - 0.3 * columns
    plane[4:7, 5:9] = np.nan
    np.testing.assert_allclose(high_pass(plane, np.isfinite(plane).astype(np.float32)), 0, atol=1e-4)


def test_dry_land_does_not_weaken_the_slope_where_it_rains():
    truth = np.maximum(smooth_noise(SHAPE, 25, 11) - 0.5, 0) * 40 * np.exp(0.3 * WEATHER + DEM / 1500)
    assert error(truth, [fine(DEM, role="dem")], RAIN) < 0.6 * smooth_error(truth, RAIN)


@pytest.mark.parametrize("seed", range(20, 26))
def test_the_lapse_rate_stays_where_the_cells_are_too_alike_in_height_to_test_it(seed):
    valleys = DEM - 0.97 * np.kron(block_means(DEM, FACTOR), np.ones((FACTOR, FACTOR)))
    truth = 2 * smooth_noise(SHAPE, 5, seed) - 0.0065 * valleys
    assert error(truth, [fine(valleys, role="dem")], TEMPERATURE) < 0.5 * smooth_error(truth, TEMPERATURE)


def test_a_strip_of_coast_does_not_take_the_value_of_its_whole_cell():
    land = np.where(smooth_noise(SHAPE, 16, 3) > 0, DEM, np.nan)
    assert error(WEATHER - 0.0065 * DEM, [fine(land, role="dem")], TEMPERATURE) < 0.16


def test_a_handful_of_cells_falls_back_to_the_lapse_rate_and_says_so():
    truth, work = (20 - 0.0065 * DEM)[:80, :120], Work()
    result = downscaled(coarse_of(truth, 40), [fine(DEM[:80, :120], role="dem")], TEMPERATURE, work)
    assert rmse(result, truth) < 0.01
    assert "too few for a fit" in work.warnings[0]


@pytest.mark.parametrize("gravity", [1, 9.80665])
def test_temperature_is_moved_from_the_models_terrain_at_the_models_own_lapse_rate(gravity):
    model_terrain = block_means(DEM, FACTOR) + 500 + 100 * smooth_noise((25, 30), 1, 4)
    coarse = stack(block_means(WEATHER, FACTOR) - 0.005 * model_terrain, 8000)
    terrain = stack(gravity * model_terrain, 8000)
    result = downscaled(coarse, [fine(DEM, role="dem")], TEMPERATURE, coarse_elevation=terrain)
    assert rmse(result, WEATHER - 0.005 * DEM) < 0.15


@pytest.mark.parametrize(("predictor", "low", "high"), [(DEM, 0, 0.5), (smooth_noise(SHAPE, 3, 8), 0.95, 1.05)])
def test_the_self_check_tells_a_helpful_predictor_from_a_useless_one(predictor, low, high):
    result = downscale(coarse_of(WEATHER + 0.01 * DEM), [fine(predictor)], ArraySink(), Settings(OTHER))
    assert low < result.check.ratio < high


def test_the_uncertainty_is_large_where_the_errors_are():
    roughness = np.where(np.arange(SHAPE[1]) < 120, 0.2, 2.0)
    truth = 0.01 * DEM + roughness * (smooth_noise(SHAPE, 2, 5) + smooth_noise(SHAPE, 5, 6))
    sink, spread = ArraySink(), ArraySink()
    downscale(coarse_of(truth), [fine(DEM)], sink, Settings(OTHER), uncertainty=spread)
    for side in (np.s_[..., :90], np.s_[..., 150:]):
        assert 0.5 < rmse(sink.stack.values[side], truth[side]) / spread.stack.values[side].mean() < 2


@pytest.mark.parametrize("seed", range(12))
def test_white_noise_gets_no_slope_on_a_small_grid(seed):
    truth = 40 * np.exp(0.3 * WEATHER + DEM / 1500)
    coarse, dem = coarse_of(truth, 20), fine(DEM, role="dem")
    without = downscaled(coarse, [dem], RAIN, self_check=False)
    beside = downscaled(coarse, [dem, fine(smooth_noise(SHAPE, 0, 70 + seed))], RAIN, self_check=False)
    assert rmse(beside, truth) < 1.03 * rmse(without, truth)
