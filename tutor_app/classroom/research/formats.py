"""The export formats, apart from their writers so that listing them loads nothing."""

from enum import StrEnum


class Format(StrEnum):
    CSV = "csv"
    PARQUET = "parquet"
    DATASHOP = "datashop"
    DATASHOP_STEPS = "datashop-steps"
    XAPI = "xapi"
    BNT_SM = "bnt-sm"

    @property
    def is_folder(self) -> bool:
        return self in (Format.CSV, Format.PARQUET)
