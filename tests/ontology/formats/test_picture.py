import io
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ontology.concept_map import ConceptMap
from ontology.errors import InputError
from ontology.formats import picture
from ontology.formats.routing import routes
from ontology.spec import Triple

LABEL = r"$\oops$ <b>"
DRAWN = ConceptMap.from_triples(
    [Triple(LABEL, "costs", "a long label that has to be wrapped"), Triple(LABEL, "is", LABEL)]
)


def test_each_kind_of_picture_holds_the_words_as_typed():
    words = [it.strip() for it in ElementTree.fromstring(picture.write(DRAWN, "svg")).itertext()]
    assert {LABEL, "costs", "has to be wrapped"} <= set(words)
    page = pypdf.PdfReader(io.BytesIO(picture.write(DRAWN, "pdf"))).pages[0]
    assert "costs" in page.extract_text()
    assert picture.write(DRAWN, "png").startswith(b"\x89PNG")
    assert picture.write(ConceptMap(), "png").startswith(b"\x89PNG")


@pytest.mark.parametrize("inches", [2, 9])
def test_words_fit_their_boxes_at_any_size_and_links_take_styles(inches):
    figure = Figure((inches, inches))
    picture.draw_map(figure, DRAWN, {"l0": picture.LinkStyle("red", 3, "dashed", "✗")})
    FigureCanvasAgg(figure).draw()
    axes = figure.axes[0]
    assert (axes.texts[0].get_text(), axes.texts[0].get_color()) == ("✗ costs", "red")
    assert (axes.lines[0].get_color(), axes.lines[0].get_linestyle()) == ("red", "--")
    text, box = axes.texts[-1].get_window_extent(), axes.patches[-1].get_window_extent()
    assert 0.6 * box.width < text.width < box.width


def test_parallel_links_keep_apart_and_end_on_the_boxes():
    centres, halves = np.array([[0.0, 0], [0, 200]]), np.full((2, 2), 20.0)
    found = routes(centres, halves, [(0, 1), (0, 1), (1, 0)], np.full((3, 2), 15.0))
    assert np.diff(sorted(it.label[0] for it in found)).min() >= 30
    for route, end in zip(found, (1, 1, 0), strict=True):
        assert np.abs(route.points[-1] - centres[end]).max() == pytest.approx(20)


def test_a_link_goes_round_a_box_in_its_way():
    centres, halves = np.array([[0.0, 0], [0, 300], [0, 150]]), np.full((3, 2), 20.0)
    (route,) = routes(centres, halves, [(0, 1)], np.zeros((1, 2)))
    assert np.abs(route.points - centres[2]).max(1).min() > 20


def test_a_huge_map_is_refused():
    with pytest.raises(InputError, match="--branch"):
        picture.write(ConceptMap.from_triples([], map(str, range(501))), "png")
