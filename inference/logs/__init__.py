"""One step table, and the readers that produce it."""

from inference.logs.options import LogOptions
from inference.logs.reading import as_log, read_log
from inference.logs.steps import Log

__all__ = ["Log", "LogOptions", "as_log", "read_log"]
