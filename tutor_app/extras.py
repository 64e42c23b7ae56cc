"""The modelling stack, which students don't need and so may be missing."""

import importlib
import os
import subprocess
import sys
from importlib.util import find_spec

from ontology.errors import InputError

RESEARCH_MODULES = ("lightgbm", "pgmpy", "polars", "safetensors", "sklearn", "torch")
MISSING = (
    "This needs MapTutor's research tools. In MapTutor's folder, run: pip install \".[research]\""
)


def has_research() -> bool:
    return all(find_spec(module) for module in RESEARCH_MODULES)


def require_research() -> None:
    """Under run.py, which names itself in the environment, the first use installs it."""
    if not has_research() and (launcher := os.environ.get("MAPTUTOR_LAUNCHER")):
        subprocess.run([sys.executable, launcher, "setup", "research"], check=False)
        importlib.invalidate_caches()
    if not has_research():
        raise InputError(MISSING)
