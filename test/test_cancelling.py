"""A cancelled run does not wait for the fits that it has begun."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest

from climate_downscaling.core.api.shared.run import Host, open_run
from climate_downscaling.core.learn.learners import make_learner
from climate_downscaling.core.report.drawing import draw
from climate_downscaling.core.text import DownscalingError
from climate_downscaling.core.work import Work


class Cancelling(Host):
    def __init__(self):
        self.pressed = Event()

    def cancelled(self):
        return self.pressed.is_set()


@pytest.mark.parametrize("threads", [False, True])
@pytest.mark.parametrize("name", ["forest", "lssvm", "svm", "ann"])
def test_a_fit_inside_a_task_stops(name, threads):
    user, finished, x = Cancelling(), [], np.random.default_rng(0).normal(size=(200, 3))

    def task(_):
        user.pressed.set()
        for _ in range(200):
            make_learner(name).fit(x, x[:, 0])
        finished.append(True)

    with ThreadPoolExecutor(1) as pool, pytest.raises(DownscalingError, match="cancelled"):
        list(Work(user, pool if threads else None).map(task, [0]))
    assert not finished
    Work().advance(0)  # later work is not affected


def test_a_call_that_cannot_be_stopped_is_left_behind():
    user, release = Cancelling(), Event()
    with pytest.raises(DownscalingError, match="cancelled"):
        Work(user).wait_for(lambda: (user.pressed.set(), release.wait(60)))
    release.set()


def test_a_report_stops_before_its_next_figure():
    user, drawn = Cancelling(), []

    def report():
        with open_run("report", {}, {}, {}, None, 1, user):
            for number in range(3):
                with draw():
                    drawn.append(number)
                user.pressed.set()

    with pytest.raises(DownscalingError, match="cancelled"):
        report()
    assert drawn == [0]
    Work().advance(0)


def test_a_call_gives_its_result_or_its_error():
    assert Work().wait_for(lambda: 7) == 7
    with pytest.raises(ZeroDivisionError):
        Work().wait_for(lambda: 1 / 0)
