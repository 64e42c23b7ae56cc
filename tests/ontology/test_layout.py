from itertools import combinations

from ontology.concept_map import ConceptMap
from ontology.layout import arranged
from tests.samples import link
from tutor_app.tutoring.courses import load_course


def test_a_whole_course_has_no_overlaps():
    drawn = ConceptMap.from_triples(load_course("cpu-scheduling").links, ["loose", "apart"])
    places = arranged(drawn).concepts.values()
    assert all(abs(a.x - b.x) > 160 or abs(a.y - b.y) > 70 for a, b in combinations(places, 2))


def test_general_concepts_are_on_top():
    drawn = ConceptMap.from_triples([link("dog|is a|animal"), link("animal|includes|cat")])
    heights = {it.label: it.y for it in arranged(drawn).concepts.values()}
    assert heights["animal"] < min(heights["dog"], heights["cat"])
