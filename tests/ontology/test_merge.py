from ontology.checks import errors
from ontology.concept_map import Concept, ConceptMap
from ontology.merge import course_from_map, fully_placed, map_of, merge
from ontology.spec import CourseSpec, Triple
from tests.samples import link


def course(*links, title=""):
    return course_from_map(ConceptMap.from_triples(Triple(*it) for it in links), title)


def test_spellings_on_a_map_become_one_concept_unless_it_tells_them_apart():
    assert list(course(("Threats", "use", "CO"), ("a threat", "uses", "Co")).concepts) == [
        *("Threats", "CO", "Co")
    ]
    assert list(course(("Metal", "is one of", "Metals")).concepts) == ["Metal", "Metals"]


def test_parts_join_at_shared_concepts_and_become_topics():
    parts = [
        course(("fox", "eats", "hares"), title="A"),
        course(("Hare", "eats", "hay"), title="B"),
    ]
    merged = merge(parts, "All")
    assert merged.links == [("fox", "eats", "hares"), ("hares", "eats", "hay")]
    assert [it.topic for it in merged.concepts.values()] == ["A", "A", "B"]
    assert not parts[0].concepts["fox"].topic


def test_concepts_that_one_course_keeps_apart_stay_apart():
    links = [("metal", "is a kind of", "alloy"), ("alloy", "is a kind of", "Metals")]
    ontology = CourseSpec(concepts={"metal": {}, "alloy": {}, "Metals": {}}, links=links)
    for parts in (
        [ontology, course(("Metal", "is", "x"))],
        [course(("Metal", "is", "x")), ontology],
    ):
        assert set(links) <= set(merge(parts, "").links)


def test_clashing_ids_are_renumbered_with_what_refers_to_them():
    def quiz(text):
        wrong = [{"answer": "b", "misconception": "m"}]
        question = {"id": "q", "kind": "choice", "text": text, "answers": ["a"], "wrong": wrong}
        return CourseSpec(misconceptions=[{"id": "m", "text": text}], questions=[question])

    merged = merge([quiz("one"), quiz("two"), quiz("two")], "")
    assert [(it.id, it.wrong[0].misconception) for it in merged.questions] == [
        *(("q", "m"), ("q-2", "m-2"))
    ]
    assert not errors(merged)


def test_a_gloss_gives_an_alias_only_when_that_is_unambiguous():
    spec = course(("Mercury (planet)", "is not", "Mercury (element)"), ("Mars (planet)", "is", "x"))
    assert [it.aliases for it in spec.concepts.values()] == [[], [], ["Mars"], []]


def test_a_courses_map_resolves_aliases_and_places_the_unplaced():
    concepts = {"fox": {"aliases": ["vixen"], "position": (5, 50)}, "hare": {}, "hay": {}}
    drawn = map_of(CourseSpec(concepts=concepts, links=[("vixen", "eats", "hare")]))
    assert list(drawn.triples().values()) == [("fox", "eats", "hare")]
    fox, hare, hay = fully_placed(drawn).concepts.values()
    assert fox == Concept("fox", 5, 50)
    assert hare[1:] != hay[1:] and min(hare.y, hay.y) > 50


def test_each_map_stays_a_topic_under_its_title_box():
    def drawn(title, *texts):
        made = ConceptMap.from_triples(map(link, texts))
        for row, (key, concept) in enumerate(made.concepts.items(), 1):
            made.concepts[key] = concept._replace(y=100 * row)
        made.concepts |= {
            "title": Concept(title, 0, 105),
            "loose": Concept(f"{title} aside", 0, 280),
        }
        return course_from_map(made, "file name")

    overview = drawn("Overview", "topic|has|cat", "topic|has|dog")
    merged = merge(
        [overview, drawn("Pets", "dog|chases|cat", "cat|scratches|dog", "cat|eats|fish")], "All"
    )
    topics = {label: concept.topic for label, concept in merged.concepts.items()}
    assert topics == {
        **dict.fromkeys(("topic", "Overview aside"), "Overview"),
        **dict.fromkeys(("cat", "dog", "fish", "Pets aside"), "Pets"),
    }
