"""Takes the tutorials' pictures in the real QGIS window, from the commands that the tutorials give.

python scripts/pictures.py [NAME ...]    needs a display, which `make pictures` gets from xvfb-run
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from checkout import PACKAGE, ROOT, QgisProcess

SETTINGS = f"""[PythonPlugins]
{PACKAGE}=true
processing=true
[qgis]
checkVersion=false
[locale]
overrideFlag=true
userLocale=en_US
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        environment = QgisProcess(home).environment | {"QT_QPA_PLATFORM": "xcb"}
        settings = home / "profile" / "profiles" / "default" / "QGIS" / "QGIS3.ini"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(SETTINGS, encoding="utf-8")
        (home / "sample_data").symlink_to(ROOT / "sample_data")
        (home / "out").mkdir()
        start = f"import sys; sys.path.insert(0, {str(ROOT / 'scripts')!r}); import window_pictures"
        (home / "start.py").write_text(f"{start}; window_pictures.start({sys.argv[1:]!r})", encoding="utf-8")
        command = ["qgis", "--nologo", "--noversioncheck", "--code", str(home / "start.py")]
        return subprocess.run(command, cwd=home, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
