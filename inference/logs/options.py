"""What a user can say about a log that its file doesn't."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True)
class LogOptions:
    columns: Mapping[str, str] = field(default_factory=dict)  # role → heading; "" for none
    item_skills: Path | None = None  # a table of items and their skills
    kc_model: str | None = None  # which of a DataShop file's KC models
    date_order: DateOrder | None = None  # for dates such as 01/02/2024


DEFAULTS = LogOptions()
