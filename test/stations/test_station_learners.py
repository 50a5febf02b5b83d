import numpy as np
import pytest

from climate_downscaling.core.learn.learners import lssvm, make_learner


def curved(count, seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(count, 3))
    truth = 280 + 3 * np.sin(1.5 * x[:, 0]) + x[:, 1] ** 2
    return x * [1, 100, 1e-3] + [0, 1e5, 0], truth + random.normal(0, 0.3, count), truth


@pytest.mark.parametrize("name", ["ann", "lssvm"])
def test_a_planted_curve_is_recovered(name):
    (x, y, _), (unseen, _, truth) = curved(2000, 0), curved(300, 1)
    error = make_learner(name).fit(x, y, 1).predict(unseen) - truth
    assert error.std() < 0.3 * truth.std()


@pytest.mark.parametrize("kept_bytes", [1e9, 1e6])
def test_lssvm_solves_the_textbook_system_whether_or_not_its_kernel_fits_in_memory(monkeypatch, kept_bytes):
    monkeypatch.setattr(lssvm, "_KEPT_BYTES", kept_bytes)
    monkeypatch.setattr(lssvm, "_LANDMARKS", 20)
    x, y, _ = curved(600, 2)
    z = (x - x.mean(0)) / x.std(0)
    kernel = np.exp(-((z[:, None] - z) ** 2).mean(-1) / 2)
    system = np.block([[0, np.ones(600)], [np.ones((600, 1)), kernel + np.eye(600) / 10]])
    bias, *weights = np.linalg.solve(system, np.append(0, y))

    model = make_learner("lssvm", width=2, cost=10).fit(x, y)

    np.testing.assert_allclose(model.predict(x), kernel @ weights + bias, atol=5e-3)
    assert abs(model.weights.sum()) < 1e-6


@pytest.mark.parametrize("name", ["ann", "lssvm"])
def test_a_constant_target_stays_constant(name):
    x = curved(100, 3)[0]
    np.testing.assert_allclose(make_learner(name).fit(x, np.full(100, 7.0)).predict(x), 7, atol=0.02)
