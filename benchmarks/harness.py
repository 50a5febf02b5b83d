"""What the benchmarks share: the plugin as a package, real `qgis_process` runs, timing and tables.

Times are wall times. With CLOCK=cpu in the environment they are processor times, which a busy machine disturbs less.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "scripts"))

from checkout import QgisProcess, import_plugin  # noqa: E402

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed plugin is compiled once, not on every run
import_plugin()
_qgis_process = QgisProcess()

_BY_PROCESSOR = os.environ.get("CLOCK") == "cpu"
clock = time.process_time if _BY_PROCESSOR else time.perf_counter
# A peer's loop of independent fits is timed on one thread, and credited with a perfect use of every core.
LOOP_SPEEDUP = 1 if _BY_PROCESSOR else len(os.sched_getaffinity(0))


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    @property
    def results(self):
        return json.loads(self.output)["results"]


# A child starts with its parent's peak memory as its own, so a small process in between does the measuring.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds = usage.ru_utime + usage.ru_stime if os.environ.get("CLOCK") == "cpu" else time.perf_counter() - start
print(f"\\n{seconds} {usage.ru_maxrss / 1024}", end="", file=sys.stderr)
sys.exit(status != 0)
"""


def run_command(command, environment=None):
    """Time and peak memory of a whole process."""
    words = [sys.executable, "-S", "-c", _MEASURE, *map(str, command)]
    done = subprocess.run(words, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr + done.stdout)
    return Run(*map(float, done.stderr.rsplit("\n", 1)[1].split()), done.stdout)


def run_algorithm(algorithm, /, **parameters):
    """A whole `qgis_process` run, start-up included."""
    return run_command(_qgis_process.command(algorithm, parameters), _qgis_process.environment)


def best_seconds(action, repeats=3):
    """The shortest time of a few calls."""
    times = []
    for _ in range(repeats):
        start = clock()
        action()
        times.append(clock() - start)
    return min(times)


def print_table(header, rows):
    """In Markdown, ready for the benchmarks page."""
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in row) + " |")
    print(flush=True)
