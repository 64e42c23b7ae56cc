"""Write the class report in the format that a file's ending names."""

from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

import resources
from ontology.errors import InputError
from ontology.files import write_bytes
from ontology.verdicts import Verdict
from tutor_app.classroom.report import Report


def html(report: Report) -> bytes:
    templates = Environment(
        loader=FileSystemLoader(resources.ROOT / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["percent"] = lambda share: "–" if share is None else f"{share:.0%}"
    return templates.get_template("report.html").render(report=report, Verdict=Verdict).encode()


WRITERS: dict[str, Callable[[Report], bytes]] = {".html": html}


def write_report(report: Report, path: Path) -> None:
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"can't be written. End its name in {', '.join(WRITERS)}.", path)
    write_bytes(path, WRITERS[path.suffix.lower()](report))
