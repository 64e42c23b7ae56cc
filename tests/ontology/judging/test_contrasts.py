import pytest

from ontology.concept_map import ConceptMap
from ontology.judging.contrasts import contrast, statements_contrast
from ontology.labels import LabelIndex
from ontology.merge import course_from_map
from tests.samples import link, session

APART = [
    *(("Co", "CO"), ("Co2", "CO2"), ("mW", "MW"), ("tt", "Tt"), ("aabb plant", "AaBb plant")),
    *(("f(x)", "f'(x)"), ("f''(x)", "f'(x)"), ("O(n!)", "O(n)"), ("!=", "="), ("Na", "Na+")),
    *(("ms", "m/s"), ("a-b", "ab"), ("102", "10²"), ("x²", "x³"), ("3' end", "5' end")),
    *(("sulfito", "sulfato"), ("sesenta", "setenta"), ("第二次世界大战", "第一次世界大战")),
    *(("henry viii", "Henry VII"), ("type 2 diabetes", "type one diabetes")),
    *(("Second World War", "World War I"), ("aid", "AIDS")),
    *(("anaerobic respiration", "aerobic respiration"), ("non-polar bond", "polar bond")),
]
SAME = [
    *(("co2", "CO2"), ("CO₂", "CO2"), ("Ca2+", "Ca²⁺"), ("10^2", "10²"), ("f′(x)", "f'(x)")),
    *(
        ("Ohm´s law", "Ohm's law"),
        ("ohms law", "Ohm’s law"),
        ("photo\u200bsynthesis", "photosynthesis"),
    ),
    *(("Cpus", "CPU"), ("PH", "pH"), ("i/o bound jobs", "I/O-bound job"), ("aids", "AIDS")),
    *(("LAWS", "law"), ("Ip address", "IP address"), ("x ray", "X-ray")),
    *(("fotosintesis", "fotosíntesis"), ("thylakiod", "thylakoid")),
]


@pytest.mark.parametrize(("typed", "name"), APART)
def test_lookalikes_stay_apart_in_spelling_and_for_the_reader(typed, name):
    assert LabelIndex([(name, 1)]).match(typed) is None
    assert contrast(typed, name)


@pytest.mark.parametrize(("typed", "name"), SAME)
def test_ordinary_differences_match(typed, name):
    assert LabelIndex([(name, 1)]).match(typed) == 1


@pytest.mark.parametrize(
    ("typed", "name"), [("type two diabetes", "type 2 diabetes"), ("the big artery", "aorta")]
)
def test_other_words_for_one_thing_are_no_contrast(typed, name):
    assert not contrast(typed, name)


def test_whole_links_contrast_by_number_and_by_sign():
    assert statements_contrast("heart | has 2 | chambers", "heart | has four | chambers")
    assert statements_contrast("x | != | y", "x | = | y")
    assert not statements_contrast("heart | has 4 | chambers", "heart | has four | chambers")


def test_the_editor_and_merging_keep_lookalikes_apart():
    links = ["CO2|is in|air", "Co2|is in|rock", "co2|is a|gas"]
    labels = [concept.label for concept in session(*links).map.concepts.values()]
    assert labels == ["CO2", "air", "Co2", "rock", "gas"]
    course = course_from_map(ConceptMap.from_triples(map(link, links[:2])), "")
    assert {"CO2", "Co2"} <= course.concepts.keys()
