"""Locks between MapTutor's windows."""

from pathlib import Path

from PySide6.QtCore import QLockFile


def window_lock(path: Path) -> QLockFile:
    """It never expires with age, only when the process that holds it has gone."""
    lock = QLockFile(str(path))
    lock.setStaleLockTime(0)
    return lock
