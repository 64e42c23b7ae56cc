"""A map as a picture: on a matplotlib figure, or as SVG, PNG or PDF."""

import io
import textwrap
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Polygon
from matplotlib.textpath import text_to_path

from ontology.concept_map import ConceptMap
from ontology.errors import InputError
from ontology.formats.routing import Points, Route, routes, spread
from ontology.layout import LINE_LETTERS
from ontology.merge import fully_placed

MOST_CONCEPTS, MOST_LINKS = 500, 1_500
# Sizes are in the map's own units, of which a page has 96 to the inch.
CONCEPT_TEXT, LINK_TEXT, LINE_SPACING = 13.0, 11.5, 1.25
PADDING, MARGIN, HEAD = np.array([11.0, 8.0]), 24, 10
LONGEST_SIDE_INCHES, MOST_PIXELS = 150, 30e6
FONT = "DejaVu Sans"


class LinkStyle(NamedTuple):
    """`dash` is a matplotlib line style. `mark` goes before the link's words."""

    colour: str = ""
    width: float = 1.2
    dash: str = "solid"
    mark: str = ""


class _Palette(NamedTuple):
    text: str
    line: str
    box: str
    border: str


_LIGHT = _Palette("#1d2433", "#5b6577", "#e3ebfd", "#2a5bd7")
_DARK = _Palette("#e8ebf1", "#a3acbd", "#2c3a5a", "#82a8ff")


class _Scaler(Artist):
    """Drawn first, to size text and lines with the map however the figure has been resized."""

    def __init__(self, axes: Axes) -> None:
        super().__init__()
        self.set_zorder(-1)
        self._map = axes
        self._sizes: list[tuple[Callable[[float], None], float]] = []
        self._sizes += [(it.set_fontsize, float(it.get_fontsize())) for it in axes.texts]
        self._sizes += [(it.set_linewidth, it.get_linewidth()) for it in axes.lines]
        self._sizes += [(it.set_linewidth, it.get_linewidth()) for it in axes.patches]

    def draw(self, renderer: Any) -> None:
        points = self._map.bbox.width / self._map.viewLim.width / renderer.points_to_pixels(1)
        for resize, size in self._sizes:
            resize(size * points)


def check_drawable(drawn: ConceptMap) -> None:
    if len(drawn.concepts) > MOST_CONCEPTS or len(drawn.links) > MOST_LINKS:
        raise InputError(
            f"A picture holds up to {MOST_CONCEPTS} concepts and {MOST_LINKS:,} links, and this "
            f"map has {len(drawn.concepts):,} and {len(drawn.links):,}. Choose a part of it with "
            "`maptutor convert --branch CONCEPT --depth N`."
        )


def fonts_for(texts: Iterable[str]) -> tuple[list[str], set[str]]:
    """Installed fonts that between them have the letters, and the letters that none has."""
    missing = {letter for text in texts for letter in text if letter.isprintable()}
    families = []
    others = ((it.name, it.fname) for it in fontManager.ttflist if "Last Resort" not in it.name)
    for family, file in [(FONT, findfont(FONT)), *sorted(others)]:
        if not missing:
            break
        font = get_font(file)
        if found := {letter for letter in missing if font.get_char_index(ord(letter))}:
            families.append(family)
            missing -= found
    return list(dict.fromkeys([FONT, *families])), missing


def _wrapped(text: str, letters: int) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.fill(text, max(letters, round(2.2 * len(text) ** 0.5)), break_on_hyphens=False)


def _half_sizes(texts: list[str], families: list[str], size: float) -> Points:
    font = FontProperties(family=families, size=size)

    def width(line: str) -> float:
        return float(text_to_path.get_text_width_height_descent(line, font, False)[0])

    sizes = {
        text: (max(map(width, lines)), len(lines) * size * LINE_SPACING) if lines else (0, 0)
        for text in set(texts)
        for lines in [text.splitlines()]
    }
    return np.asarray(np.reshape([sizes[text] for text in texts], (-1, 2)) / 2, float)


def draw_map(
    figure: Figure, drawn: ConceptMap, styles: Mapping[str, LinkStyle] | None = None
) -> tuple[float, float]:
    """Fill the figure with the map, and return the size in inches at which it reads best.

    `styles` is by link id. A map with no layout is given one; `drawn` is not changed.
    """
    check_drawable(drawn)
    drawn = fully_placed(drawn)
    looks = [LinkStyle(*(styles or {}).get(key, ())) for key in drawn.links]
    labels = [_wrapped(it.label, LINE_LETTERS - 2) for it in drawn.concepts.values()]
    phrases = [
        _wrapped(f"{look.mark} {link.relation}".strip(), LINE_LETTERS - 6)
        for link, look in zip(drawn.links.values(), looks, strict=True)
    ]
    families = fonts_for(labels + phrases)[0]
    halves = _half_sizes(labels, families, CONCEPT_TEXT) + PADDING
    phrase_halves = _half_sizes(phrases, families, LINK_TEXT)
    centres = spread(np.array([it[1:] for it in drawn.concepts.values()], float), halves)
    numbers = {key: number for number, key in enumerate(drawn.concepts)}
    ends = [(numbers[it.source], numbers[it.target]) for it in drawn.links.values()]
    paths = routes(centres, halves, ends, phrase_halves)

    axes = figure.add_axes((0, 0, 1, 1), aspect="equal")
    axes.set_axis_off()
    paper = figure.get_facecolor()
    palette = _LIGHT if sum(to_rgb(paper)) > 1.5 else _DARK
    common: dict[str, Any] = {"ha": "center", "va": "center", "parse_math": False}
    common |= {"family": families, "usetex": False}
    for route, look, phrase, half in zip(paths, looks, phrases, phrase_halves, strict=True):
        _arrow(axes, route, look, look.colour or palette.line)
        if phrase:
            _box(axes, route.label, half + np.array([2, 0]), 2, facecolor=paper, linewidth=0)
            colour = look.colour or palette.text
            x, y = route.label
            axes.text(x, y, phrase, size=LINK_TEXT, color=colour, zorder=3, **common)
    for centre, half, label in zip(centres, halves, labels, strict=True):
        _box(axes, centre, half, 4, facecolor=palette.box, edgecolor=palette.border, linewidth=1)
        x, y = centre
        axes.text(x, y, label, size=CONCEPT_TEXT, color=palette.text, zorder=5, **common)
    corners = [centres - halves, centres + halves, *(it.points for it in paths)]
    for route, half in zip(paths, phrase_halves, strict=True):
        corners.append(np.array([route.label - half, route.label + half]))
    extent = np.concatenate(corners) if labels else np.zeros((1, 2))
    (left, top), (right, bottom) = extent.min(0) - MARGIN, extent.max(0) + MARGIN
    axes.set(xlim=(left, right), ylim=(bottom, top))
    axes.add_artist(_Scaler(axes))
    return (right - left) / 96, (bottom - top) / 96


def _box(axes: Axes, centre: Points, half: Points, layer: int, **look: Any) -> None:
    x, y = centre - half
    shape = "round,pad=0,rounding_size=6"
    axes.add_artist(FancyBboxPatch((x, y), 2 * half[0], 2 * half[1], shape, zorder=layer, **look))


def _arrow(axes: Axes, route: Route, look: LinkStyle, colour: str) -> None:
    tip, length = route.points[-1], HEAD + 1.5 * look.width
    shaft = route.points[np.hypot(*(route.points - tip).T) > length]
    along = tip - (shaft[-1] if len(shaft) else route.points[0])
    along *= length / max(np.hypot(*along), 1e-9)
    base, across = tip - along, np.array([-along[1], along[0]]) * 0.38
    style: dict[str, Any] = {"linewidth": look.width, "linestyle": look.dash, "zorder": 1}
    line = np.vstack([shaft, base])
    axes.add_artist(Line2D(line[:, 0], line[:, 1], color=colour, **style))
    head = [tip, base + across, base - across]
    axes.add_artist(Polygon(head, facecolor=colour, linewidth=0, zorder=3))


def write(drawn: ConceptMap, kind: str) -> bytes:
    """`kind` is svg, png or pdf. Text stays text in the first and last."""
    figure, stream = Figure(facecolor="white"), io.BytesIO()
    settings: Any = {"svg.fonttype": "none", "svg.hashsalt": "map", "pdf.fonttype": 42}
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
    with warnings.catch_warnings(), matplotlib.rc_context(settings):
        warnings.filterwarnings("ignore", "Glyph .* missing")  # `formats.losses` reports these
        size = np.array(draw_map(figure, drawn))
        width, height = np.maximum(size * min(1, LONGEST_SIDE_INCHES / size.max()), 0.5)
        figure.set_size_inches(width, height)
        dpi = min(160, (MOST_PIXELS / (width * height)) ** 0.5)
        figure.savefig(stream, format=kind, dpi=dpi, metadata=undated)
    return stream.getvalue()
