"""Who a file's name and place say that it is from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Literal

from ontology import formats
from tutor_app.classroom.uploads import Upload

_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_.*)?", re.DOTALL)
_CANVAS = re.compile(r"([^\W\d_][^_]*)_(?:(?:LATE|late)_)?([1-9]\d*)_[1-9]\d{2,}_.+", re.DOTALL)
# Names that a program gives, or that anybody might.
_GENERIC = re.compile(
    r"(untitled|unbenannt|sans.titre|sin.t.tulo|(my|new|final)?.?(concept)?.?c?map|diagram|drawing"
    r"|assignment|homework|hw|week|lab|quiz|unit|submission|export|links)([\W_\d].*)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Uploader:
    """For a loose file, `id` is its stem, with as many folders as tell it from its namesakes."""

    source: Literal["moodle", "canvas", "file"]
    id: str
    name: str
    generic: bool = False

    @property
    def key(self) -> str:
        return f"{self.source}:{self.id}"


def name_words(name: str) -> list[str]:
    plain = re.sub(r"['’](s\b)?", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.findall(r"[^\W_]+", "".join(it for it in plain if not unicodedata.combining(it)))


def name_key(name: str) -> str:
    """The name's words in alphabetical order, so that "Able, Anne" is "Anne Able"."""
    return " ".join(sorted(name_words(name)))


def name_forms(name: str) -> set[str]:
    """The name run together from each of its words, since Canvas writes "ableanne"."""
    words = name_words(name)
    return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))} | {name_key(name)}


def _from_lms(upload: Upload) -> Uploader | None:
    for part in upload.parts:
        if found := _MOODLE.fullmatch(part):
            return Uploader("moodle", found[2], found[1])
    zips = [part for part in upload.parts if part.lower().endswith(".zip")]
    for part in (*zips, upload.parts[-1]):
        if found := _CANVAS.fullmatch(part):
            return Uploader("canvas", found[2], found[1])
    return None


def _believable(uploads: Sequence[Upload], known: Container[str]) -> list[Uploader | None]:
    """Dates and numbers in a student's own file names can look like Canvas's prefix."""
    found = [_from_lms(upload) for upload in uploads]
    canvas = {it for it in found if it and it.source == "canvas"}
    names = Counter(it.id for it in canvas)
    prefixes = Counter(it.name for it in canvas)

    def is_believable(it: Uploader, upload: Upload) -> bool:
        if it.source != "canvas":
            return True
        vouched = it.key in known or any(
            "submissions" in part.lower() for part in upload.parts[:-1]
        )
        in_zip = any(part.lower().endswith(".zip") for part in upload.parts[:-1])
        return names[it.id] == 1 and (
            vouched or len(prefixes) > 1 or (in_zip and not _GENERIC.fullmatch(it.name))
        )

    return [
        it if it and is_believable(it, upload) else None
        for it, upload in zip(found, uploads, strict=True)
    ]


def uploaders(uploads: Sequence[Upload], known: Container[str] = ()) -> list[Uploader]:
    """`known` holds the keys of uploaders that the class already has."""
    found = _believable(uploads, known)
    stems = [formats.stem(upload.parts[-1]) for upload in uploads]
    generic = [
        bool(_GENERIC.fullmatch(stem)) and not re.search(r"[^\W\d]{2}", _tail(stem))
        for stem in stems
    ]
    loose = [place for place, it in enumerate(found) if it is None]
    for depth in range(max((len(it.parts) for it in uploads), default=0) + 1):
        ids = {place: _qualified(uploads[place], stems[place], depth) for place in loose}
        uses = Counter(it.casefold() for it in ids.values())
        for place, name in ids.items():
            if uses[name.casefold()] == 1:
                found[place] = Uploader("file", name, stems[place], generic[place])
        loose = [place for place in loose if found[place] is None]
    return [
        it or Uploader("file", f"{upload.parts[-1]} #{place + 1}", stem, generic=True)
        for place, (it, upload, stem) in enumerate(zip(found, uploads, stems, strict=True))
    ]


def _tail(stem: str) -> str:
    """What follows a generic beginning: "map_anne" does say whose it is, and "map (2)" doesn't."""
    found = _GENERIC.fullmatch(stem)
    return (found and found[found.re.groups]) or ""


def _qualified(upload: Upload, stem: str, depth: int) -> str:
    if depth == len(upload.parts):
        return upload.parts[-1]
    return "/".join((*upload.parts[-1 - depth : -1], stem))
