"""Weather services' downloads and index files as one clean table."""

from __future__ import annotations

from ...core.text import tr
from ..base import Algorithm, Declarations
from ..parameters.basic import file_or_folder, report, text
from ..parameters.table_outputs import table_output
from ..parameters.tables import table_options


class ImportStations(Algorithm):
    def displayName(self) -> str:
        return tr("Import station records")

    def shortDescription(self) -> str:
        return tr("Turns a weather service's download, or a folder of them, into one clean table.")

    def shortHelpString(self) -> str:
        return tr(
            "<p>Reads station files as NOAA (GHCN-Daily, GSOD), ECA&amp;D, DWD, MET Norway and the China "
            "Meteorological Administration publish them, CDT and CPT tables, stations in NetCDF, and your own tables. "
            "A folder, a zip file or a workbook with a sheet for each station, year or variable becomes one table of "
            "station, date and value, in mm or °C. The report shows what was read, and each change.</p>"
            "<p>Index files of NOAA PSL and China's National Climate Center become a table with a column for each "
            "index.</p>"
            "<p>The other tools read a single such file directly. Use this one to join many, or to see how a file "
            "is understood.</p>"
        )

    def declare(self) -> Declarations:
        return [
            *file_or_folder(
                tr("Station file"), tr("A text table, a workbook, NetCDF or a zip file, as it was downloaded.")
            ),
            text(
                "NAME",
                tr("Variable to import"),
                tr("Its name in the file, such as TMAX. Needed only if there are several; the message lists them."),
            ),
            text(
                "UNIT",
                tr("Unit in the file"),
                tr("Such as mm, in, 0.1 mm, degC, degF or K. It replaces any unit that the table states."),
            ),
            *table_options(unit=False),
            table_output("OUTPUT", tr("Observations"), tr("Station, date and value, with the unit and variable.")),
            table_output(
                "STATIONS",
                tr("Stations"),
                tr("The stations as points, if the files give their positions."),
                points=True,
                optional=True,
            ),
            report(),
        ]
