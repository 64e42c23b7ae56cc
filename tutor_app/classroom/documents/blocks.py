"""The parts of a document. All their text is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Text:
    """`style` is empty, strong, muted or code."""

    text: str
    style: str = ""


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True)
class Picture:
    description: str
    png: bytes
    inches: tuple[float, float]


@dataclass(frozen=True)
class Fold:
    """Detail that a web page shows on request."""

    summary: str
    blocks: Sequence["Block"]


Block = Text | Table | Picture | Fold


@dataclass(frozen=True)
class Section:
    """`only` names the formats that have it, where not all do."""

    title: str
    blocks: Sequence[Block]
    only: tuple[str, ...] = ()


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    sections: list[Section] = field(default_factory=list)

    def sections_for(self, ending: str) -> list[Section]:
        return [it for it in self.sections if it.blocks and (not it.only or ending in it.only)]
