"""The manual for a browser. It ships as Markdown, which Qt turns into pages in the user's profile."""

from __future__ import annotations

import html
import re
from pathlib import Path

from qgis.core import QgsApplication
from qgis.PyQt.QtGui import QTextDocument

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "docs" / "algorithms.md"

_STYLE = """
body { max-width: 62em; margin: 2em auto; padding: 0 1.5em; font: 16px/1.55 system-ui, sans-serif; color: #1f2933; }
h2, h3 { margin-top: 1.8em; } a { color: #225ea8; } img { max-width: 100%; }
table { border-collapse: collapse; margin: 1em 0; font-size: 14px; } td p { margin: 0; }
td { border: 1px solid #dfe4e8; padding: 4px 8px; vertical-align: top; } tr:first-child { font-weight: 600; }
pre { margin: 0; padding: 1px 12px; white-space: pre-wrap; } pre, code { background: #f4f6f8; font-size: 14px; }
"""


def help_url(algorithm: str) -> str:
    """Of its section in the reference."""
    folder = Path(QgsApplication.qgisSettingsDirPath()).absolute() / "climate_downscaling_manual"
    try:
        return f"{write_manual(folder).as_uri()}#{algorithm}"
    except OSError:  # a profile that cannot be written
        return REFERENCE.absolute().as_uri()


def write_manual(folder: Path) -> Path:
    """Brings the pages up to date, and gives that of the reference."""
    sources = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(REFERENCE.parent.glob("*.md"))]
    edition, stamp = repr([(str(source), source.stat().st_mtime_ns) for source in sources]), folder / "edition.txt"
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != edition:
        folder.mkdir(parents=True, exist_ok=True)
        for source in sources:
            (folder / f"{source.stem}.html").write_text(_page(source, sources), encoding="utf-8")
        stamp.write_text(edition, encoding="utf-8")
    return folder / f"{REFERENCE.stem}.html"


def _page(source: Path, sources: list[Path]) -> str:
    def link(found: re.Match[str]) -> str:
        target = (source.parent / html.unescape(found[2])).resolve()
        is_page = target.suffix == ".md" and target in map(Path.resolve, sources)
        address = f"{target.stem}.html" if is_page else target.as_uri()
        return f'{found[1]}="{address}'

    document = QTextDocument()
    document.setMarkdown(source.read_text(encoding="utf-8"))
    body = document.toHtml().partition("<body")[2].partition(">")[2]
    # Qt's fonts and margins suit its own widgets. Of its styles, keep what they mean.
    body = re.sub(r'<span style="([^"]*)">(.*?)</span>', _emphasis, body)
    body = re.sub(r' style="[^"]*"', "", body)
    body = re.sub(r"<(h\d)>(.*?)</\1>", _heading, body)
    body = re.sub(r'\b(href|src)="(?!\w+:)([^"#]+)', link, body)
    return (
        f'<!DOCTYPE html>\n<html><meta charset="utf-8"><title>{source.stem}</title><style>{_STYLE}</style><body>{body}'
    )


def _emphasis(found: re.Match[str]) -> str:
    marks = {"font-family": "code", "font-weight": "b", "italic": "i"}
    tags = [tag for mark, tag in marks.items() if mark in found[1]]
    return "".join([*(f"<{tag}>" for tag in tags), found[2], *(f"</{tag}>" for tag in reversed(tags))])


def _heading(found: re.Match[str]) -> str:
    """With the anchor that Markdown's links expect."""
    anchor = re.sub(r"<[^>]*>|&\w+;|[^\w -]", "", found[2]).lower().replace(" ", "-")
    return f'<{found[1]} id="{anchor}">{found[2]}</{found[1]}>'
