"""Prediction and tuning beside scikit-learn, on the same data and the same number of threads.

python benchmarks/learners.py [prediction] [tuning] [--full]

Prediction is timed on parts of the paper-sized scene, and the SVM's grid search on a sample of its grid. `--full`
times the whole scene for the forest and k-NN, and the whole grid.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import north_china
import numpy as np
from harness import clock, print_table
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import GridSearchCV, ParameterGrid, PredefinedSplit
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

from climate_downscaling.core.data.grid import Grid
from climate_downscaling.core.learn import kernels, tree_windows
from climate_downscaling.core.learn.folds import cross_validate, spatial_folds
from climate_downscaling.core.learn.learners import make_learner, svm
from climate_downscaling.core.learn.tuning import tune
from climate_downscaling.core.work import Work

THREADS = 2


def timed(action, *arguments):
    start = clock()
    result = action(*arguments)
    return clock() - start, result


def rows_of(windows):
    return np.concatenate([window.reshape(len(window), -1).T for window in windows])


def prediction_rows(features, x, y, work, full):
    everything = [features[(slice(None), *w.slices)] for w in Grid("", 0, 0, 1, 1, *north_china.SHAPE[::-1]).windows()]
    some = everything if full else [everything[index] for index in (0, 2, 6, 8, 10, 12, 16, 18)]

    def ours(model, windows):
        return np.concatenate([values.ravel() for values in work.map(model.predict_window, windows)])

    def row(label, model, windows, peer_seconds, expected, step=1):
        model.predict_window(windows[0][:, :256, :256])  # loads the compiled code
        seconds, predicted = timed(lambda: ours(model, windows))
        scale = features[0].size / len(predicted)
        difference = np.abs(predicted[::step] - expected).max() / y.std()
        return label, peer_seconds * scale, seconds * scale, peer_seconds / seconds, difference

    forest, pixels = make_learner("forest").fit(x, y, 0, work), rows_of(some)
    peer = RandomForestRegressor(random_state=0, n_jobs=THREADS).fit(x, y)
    peers = timed(lambda: peer.predict(pixels))
    kernels.compiled("forest")
    yield row("Forest, numba", forest, some, *peers)
    with patch.object(tree_windows, "compiled", lambda _: None):
        yield row("Forest, no numba", forest, some, *peers)

    knn, windows = make_learner("knn").fit(x, y), some if full else some[1:3]
    peer, pixels = KNeighborsRegressor(7, n_jobs=THREADS).fit(knn.scaling(x), y), knn.scaling(rows_of(windows))
    yield row("k-NN", knn, windows, *timed(lambda: peer.predict(pixels)))

    learner, unit, step = make_learner("svm"), y.std() / svm.TARGET_SPREAD, 41
    model, windows = learner.fit(x, y), some[1:3]
    peer = SVR(C=learner.cost, gamma=learner.gamma, epsilon=svm.EPSILON).fit(model.scaling(x), (y - y.mean()) / unit)
    parts = np.array_split(model.scaling(rows_of(windows)[::step]), THREADS)
    seconds, expected = timed(lambda: np.concatenate(list(work.map(peer.predict, parts))) * unit + y.mean())
    yield row("SVM, numba", model, windows, seconds * step, expected, step)
    with patch.object(svm, "compiled", lambda _: None):
        yield row("SVM, no numba", model, windows, seconds * step, expected, step)


def tuning_rows(x, y, full):
    """On one thread each, because GridSearchCV has no threads."""
    row, column = np.indices(north_china.CELLS).reshape(2, -1)
    for name, count in (("forest", 2000 if full else 300), ("svm", 2000)):
        kept = np.random.default_rng(0).choice(len(y), count, replace=False)
        own_x, own_y = x[kept], (y[kept] - y[kept].mean()) / y[kept].std() * svm.TARGET_SPREAD
        folds, learner = spatial_folds(row[kept], column[kept]), make_learner(name)
        if name == "forest":
            peer, grid = RandomForestRegressor(random_state=0), {"n_estimators": learner.grid["trees"]}
        else:
            peer = make_pipeline(StandardScaler(), SVR(epsilon=svm.EPSILON))
            grid = {"svr__C": learner.grid["cost"], "svr__gamma": learner.grid["gamma"]}
        points = [{key: [value] for key, value in point.items()} for point in ParameterGrid(grid)]
        tried = points if full or name == "forest" else points[::10]  # a diagonal: every cost and every gamma
        search = GridSearchCV(peer, tried, scoring="neg_mean_squared_error", cv=PredefinedSplit(folds), refit=False)
        peer_seconds = timed(search.fit, own_x, own_y)[0] * len(points) / len(tried)
        seconds, best = timed(tune, learner, own_x, own_y, folds)
        ours = np.sqrt(np.mean((cross_validate(best, own_x, own_y, folds) - own_y) ** 2))
        by_fold = [search.cv_results_[f"split{fold}_test_score"] for fold in range(folds.max() + 1)]
        peers = np.sqrt(-np.average(by_fold, axis=0, weights=np.bincount(folds)).max())
        yield f"{name}, {count} cells", peer_seconds, seconds, peer_seconds / seconds, ours / peers


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["prediction", "tuning"])
    parser.add_argument("--full", action="store_true")
    options = parser.parse_args()
    rain, fields = north_china.simulate()
    features = north_china.paper_features(fields)
    x, y = north_china.cell_means(features).reshape(len(features), -1).T, north_china.cell_means(rain).ravel()
    header = ["scikit-learn (s)", "Ours (s)", "Times as fast"]
    if "prediction" in options.parts:
        with ThreadPoolExecutor(THREADS) as executor:
            rows = list(prediction_rows(features, x, y, Work(executor=executor, workers=THREADS), options.full))
        print_table(["Prediction of 5.6 million pixels", *header, "Largest difference (sd)"], rows)
    if "tuning" in options.parts:
        print_table(["Tuning", *header, "RMSE ratio"], tuning_rows(x, y, options.full))


if __name__ == "__main__":
    main()
