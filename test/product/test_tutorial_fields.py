"""The fields that a tutorial names are those of the dialog whose command follows."""

import re

import pytest
from checkout import ROOT

STEP = re.compile(r"\| Field \| Enter \|\n\|---\|---\|\n((?:\|.*\n)+)(?s:.*?)qgis_process run downscaling:(\w+)")


@pytest.mark.parametrize("page", sorted((ROOT / "docs").glob("tutorial-*.md")), ids=lambda page: page.stem)
def test_the_fields_are_in_the_dialog(page, provider):
    steps = STEP.findall(page.read_text(encoding="utf-8"))
    assert steps
    for rows, name in steps:
        labels = "|".join(re.escape(each.description()) for each in provider.algorithm(name).parameterDefinitions())
        fields = [row.split("|")[1].strip() for row in rows.splitlines()]
        assert [field for field in fields if not re.fullmatch(f"({labels})(, ({labels}))*", field)] == [], name
