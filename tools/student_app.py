"""Build the double-click app, with Python and Qt inside, for the system that this runs on."""

import shutil
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).parents[1]
# Students need none of the modelling stack, though the environment that builds the app may have it.
LEFT_OUT = (
    *("torch", "pgmpy", "polars", "sklearn", "scipy", "lightgbm", "safetensors", "pandas", "dask"),
    *("distributed", "joblib", "sympy", "statsmodels", "tkinter", "pytest", "hypothesis", "mypy"),
)


def build(destination: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        PyInstaller.__main__.run(
            [
                str(ROOT / "tutor_app" / "__main__.py"),
                *("--name=MapTutor", "--windowed", "--noconfirm", "--log-level=WARN"),
                *(f"--distpath={destination}", f"--workpath={scratch}", f"--specpath={scratch}"),
                f"--paths={ROOT}",
                *(f"--copy-metadata={it}" for it in ("rdflib", "sqlite_utils")),
                *(f"--collect-submodules={it}" for it in ("tutor_app", "ontology")),
                *(f"--collect-data={it}" for it in ("resources", "inference", "simplemma")),
                *(f"--hidden-import=matplotlib.backends.backend_{it}" for it in ("svg", "pdf")),
                *(f"--exclude-module={it}" for it in LEFT_OUT),
            ]
        )
    for words in destination.glob("MapTutor/**/simplemma/**/*.plzma"):
        if words.stem != "en":
            words.unlink()
    app = "MapTutor.app" if sys.platform == "darwin" else "MapTutor"
    # A zip would lose the links and permissions that Linux and macOS builds rely on.
    kind = "zip" if sys.platform == "win32" else "gztar"
    return shutil.make_archive(
        str(destination / f"MapTutor-{sys.platform}"), kind, destination, app
    )


if __name__ == "__main__":
    print(f"Built {build(ROOT / 'dist')}")
