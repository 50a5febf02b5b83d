"""Reports get passed around, so they name files without the folders that they lie in."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Callable

# An absolute path starts a word, or follows a prefix such as NETCDF:" or dbname='. It ends before a layer's options.
_FOLDER = re.compile(r"""(?:^|(?<=["=])|(?<=='))(?:[A-Z]\w+:|file://)?(?:[A-Za-z]:)?[/\\][^|?"\n]*[/\\]""")


def without_folder(source: str) -> str:
    """Of one path or layer source. A relative path stays as it is."""
    return _FOLDER.sub("", source.rstrip("/\\") or source)


def folder_remover(sources: Iterable[str]) -> Callable[[str], str]:
    """For running text, where only a known folder shows where a path with spaces ends."""
    folders = {folder.removeprefix("file://") for source in sources for folder in _FOLDER.findall(source)}
    longest_first = sorted(folders, key=len, reverse=True)
    spellings = [r"[/\\]+".join(map(re.escape, re.split(r"[/\\]+", folder))) for folder in longest_first]
    pattern = re.compile(rf"(?<![\w.])(?:{'|'.join(spellings)})")
    return lambda text: pattern.sub("", text) if folders else text
