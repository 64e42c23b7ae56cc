"""The error that users can cause and mend."""

from pathlib import Path


class InputError(Exception):
    """Shown as it is, with no traceback: the file, the place, the cause and what to do."""

    def __init__(self, cause: str, file: Path | str = "", place: str = "") -> None:
        super().__init__(cause, file, place)
        self.cause, self.file, self.place = cause, str(file), place

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.file, self.place) if part)
        return f"{where}: {self.cause}" if where else self.cause
