"""Simulate sample_data/seasonal: monthly rain at 34 stations, 16 indices and a released forecast."""

import csv
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).resolve().parents[2] / "sample_data" / "seasonal"
YEARS = np.arange(1961, 2019)
USUAL_RAIN = np.array([20, 22, 45, 105, 155, 190, 175, 135, 120, 95, 50, 24])
INDICES = [f"{kind}_{number}" for kind in ("sst", "circulation") for number in range(1, 9)]


def write(name, header, rows):
    with (FOLDER / name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def main():
    random = np.random.default_rng(2)
    ids = [f"S{number:02d}" for number in range(1, 35)]
    east = (np.arange(34) + random.random(34)) / 34
    north = np.clip(0.15 + 0.6 * east + 0.45 * (np.arange(34) * 0.618 % 1 - 0.5), 0, 1)

    # From January 1960 to February 2019. Each index remembers 80 % of the month before.
    indices = random.normal(size=(12 * (len(YEARS) + 1) + 2, len(INDICES)))
    for month in range(1, len(indices)):
        indices[month] = 0.8 * indices[month - 1] + 0.6 * indices[month]
    winters = np.array([indices[12 * year + 11 : 12 * year + 14].mean(axis=0) for year in range(len(YEARS))])

    # sst_3 dries the summer, most in the east and not at all in the far west. sst_6 shifts rain to the north.
    signal = -np.outer(winters[:, 2], np.clip(2 * east - 0.4, 0, 0.9)) + np.outer(winters[:, 5], 1.4 * (north - 0.4))
    distance = np.hypot(east[:, None] - east, north[:, None] - north)
    weather = random.normal(size=(len(YEARS), 12, 34)) @ np.linalg.cholesky(np.exp(-distance / 0.5)).T
    weather[:, 5:8] += 0.6 * signal[:, None]
    rain = USUAL_RAIN[:, None] * random.uniform(0.85, 1.2, 34) * np.exp(0.42 * weather - 0.09)
    cells = rain.round().astype(int).astype(object)
    cells[:6, :, 7] = cells[30, 6, 20] = ""

    FOLDER.mkdir(parents=True, exist_ok=True)
    write("stations.csv", ["id", "lon", "lat"], zip(ids, (105.5 + 4.5 * east).round(2), (28.5 + 3.5 * north).round(2)))
    months = [f"{year}-{month:02d}" for year in range(1960, 2020) for month in range(1, 13)]
    write("rain.csv", ["date", *ids], ([month, *row] for month, row in zip(months[12:], cells.reshape(-1, 34))))
    for shock in np.random.default_rng(3).normal(size=(3, len(INDICES))):  # on to May, for the default lead
        indices = np.vstack([indices, 0.8 * indices[-1] + 0.6 * shock])
    write("indices.csv", ["date", *INDICES], ([month, *row] for month, row in zip(months, indices.round(2))))
    guesses = 10 * (0.5 * signal[-5:] + 2 * random.normal(size=(5, 1)) + random.normal(size=(5, 34))).round().astype(
        int
    )
    released = ([id_, year, guess] for year, row in zip(YEARS[-5:], guesses) for id_, guess in zip(ids, row))
    write("released.csv", ["station", "year", "forecast"], released)


if __name__ == "__main__":
    main()
