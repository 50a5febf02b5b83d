"""How often a station verdict claims skill where there is none, and where there is some.

    python benchmarks/station_verdicts.py [RUNS]

Three years of days. Persistent noise correlates with the day before at 0.99. The signal has the noise's variance.
"""

import sys
from functools import partial

from harness import ROOT, print_table

sys.path.insert(0, str(ROOT / "test"))

from station_noise import downscaling_claims, network_claims

VERDICTS = {
    "`hybrid`": downscaling_claims,
    "`hybrid`, no validation years": partial(downscaling_claims, calibration_end="2100"),
    "`forest`": partial(downscaling_claims, method="forest"),
    "`forest`, no validation years": partial(downscaling_claims, method="forest", calibration_end="2100"),
    "`linear`": partial(downscaling_claims, method="linear"),
    "`linear`, 2 of 60 predictors, no validation years": partial(
        downscaling_claims, method="linear", columns=60, selection="partial", keep=2, calibration_end="2100"
    ),
    "Rain, `linear`": partial(downscaling_claims, method="linear", rain=True),
    "Rain, `forest`, no validation years": partial(
        downscaling_claims, method="forest", rain=True, calibration_end="2100"
    ),
    "Network, `improved`": network_claims,
    "Network, `classic` with shuffled days": partial(network_claims, method="classic"),
    "Regional network, targets set aside": partial(network_claims, period="withheld"),
    "Regional network, stations left out": partial(network_claims, period="left_out"),
}


def share(claims, runs, persistence, **options):
    return f"{100 * sum(claims(seed, persistence, **options) for seed in range(runs)) / runs:.1f} %"


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 200
    rows = [
        [name, share(claims, runs, 0), share(claims, runs, 0.99), share(claims, runs // 5, 0.7, signal=1)]
        for name, claims in VERDICTS.items()
    ]
    print_table(["Verdict", "White noise", "Persistent noise", "A real signal"], rows)
