"""Research data from a class: only students who agreed, and nothing that names them."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inference.logs import Log, LogOptions


def open_log(path: Path | str, options: "LogOptions | None" = None) -> "Log":
    """Any log, or a class file under the privacy rules."""
    # Imported here because recording consent must work without the research extra.
    from inference.logs import LogOptions, read_log

    return read_log(path, options or LogOptions())
