"""SQLite files of events: one per piece of student work, and one per class."""

import sys

# sqlite-utils imports pandas wherever that is installed, only to map a column type that we never
# store. Hiding it for that one import saves every start 60 MB and a quarter of a second.
if "pandas" not in sys.modules:
    sys.modules["pandas"] = None  # type: ignore[assignment]
    try:
        import sqlite_utils  # noqa: F401
    finally:
        del sys.modules["pandas"]
