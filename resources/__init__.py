"""Courses, icons and report templates that travel with the program."""

from pathlib import Path

ROOT = Path(__file__).parent


def bundled_courses() -> dict[str, Path]:
    return {path.stem: path for path in sorted((ROOT / "courses").glob("*.yaml"))}
