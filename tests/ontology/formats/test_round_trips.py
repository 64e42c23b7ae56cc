import random

import pytest
import rdflib
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ontology import formats
from ontology.concept_map import Concept, ConceptMap, Link
from ontology.errors import InputError
from ontology.formats import course_yaml, link_table
from ontology.spec import CourseSpec, tidy
from resources import bundled_courses

seeded = settings(
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
AWKWARD = [
    *("NO", "on", "1.10", "007", "NA", "~", "=1+1", "'=x", "a_b", "a b", "é", "葉", "😀", "$x$"),
    *("is a kind of", "\\n", "&amp;", "<b>", "_x000D_", "--- ", "%5F", ": ", " #", "Cat", "cats"),
    *"\"'\\,;|:#-?[]{}*&!@`\t\n\r\x85\u2028",
]
texts = st.lists(st.sampled_from(AWKWARD), max_size=3).map("".join)
phrases = texts.map(tidy)
labels = phrases.filter(bool)


@st.composite
def maps(draw):
    names = draw(st.lists(labels, min_size=2, max_size=6, unique=True))
    concepts = {f"c{n}": Concept(it, 30 + 90 * n, 300 - 30 * n) for n, it in enumerate(names)}
    ends = st.sampled_from(list(concepts))
    links = draw(st.lists(st.builds(Link, ends, phrases, ends, st.just("normal")), unique=True))
    return ConceptMap(concepts, {f"l{n}": it for n, it in enumerate(links[:8])})


@st.composite
def courses(draw):
    drawn, several = draw(maps()), st.lists(labels, max_size=2)
    concept = {"aliases": several, "description": texts, "topic": phrases, "mention": phrases}
    concept["position"] = st.tuples(st.floats(-1e5, 1e5), st.floats(-1e5, 1e5))
    relation = {"aliases": several, "inverse": several}
    relation |= dict.fromkeys(("transitive", "symmetric", "distinct"), st.booleans())
    question = {"id": st.just("q"), "kind": st.just("short"), "text": texts}
    question["answers"] = st.lists(labels, min_size=1, max_size=2)
    details = st.fixed_dictionaries({}, optional=concept)
    return CourseSpec(
        title=draw(labels),
        description=draw(texts),
        relations=draw(
            st.dictionaries(labels, st.fixed_dictionaries({}, optional=relation), max_size=2)
        ),
        concepts={it.label: draw(details) for it in drawn.concepts.values()},
        links=list(drawn.triples().values()),
        questions=draw(st.lists(st.fixed_dictionaries(question), max_size=1)),
    )


def there_and_back(content, ending):
    return formats.parse(formats.WRITERS[ending](formats.Source("t", content)), f"t{ending}")


@seeded
@given(maps())
def test_a_map_comes_back_the_same(drawn):
    for ending in (".cxl", ".graphml", ".ttl", ".csv", ".tsv", ".xlsx"):
        source = there_and_back(drawn, ending)
        back = source.as_map()
        assert list(back.triples().values()) == list(drawn.triples().values()), ending
        kept = slice(3 if ending in (".cxl", ".graphml", ".ttl") else 1)
        assert {it[kept] for it in back.concepts.values()} == {
            it[kept] for it in drawn.concepts.values()
        }
        assert not source.notice()


@seeded
@given(courses())
def test_a_course_comes_back_the_same(spec):
    for ending in (".yaml", ".graphml", ".ttl"):
        back = there_and_back(spec, ending).as_course()
        assert back == spec, ending
        assert back.version() == spec.version()


@seeded
@given(courses(), courses())
def test_any_course_can_be_saved_over_any_other(old, new):
    original = course_yaml.write(old).replace(b"format: 2\n", b"format: 2  # mine\n")
    data = course_yaml.write(new, original)
    assert course_yaml.read(data, "a.yaml") == new
    assert b"format: 2  # mine\n" in data


@pytest.mark.parametrize("ending", [".yaml", ".graphml", ".ttl"])
def test_the_bundled_courses_come_back_whole(ending):
    for path in bundled_courses().values():
        spec = formats.read(path).as_course()
        assert there_and_back(spec, ending).as_course() == spec


SMALL = CourseSpec(
    title="Zoo",
    relations={"eats": {"aliases": ["feeds on"]}},
    concepts={"fox": {"aliases": ["vixen"], "position": (1, 2)}, "hare": {}, "animal": {}},
    links=[("fox", "eats", "hare"), ("fox", "is a kind of", "animal")],
)


def test_our_turtle_is_skos_to_other_programs():
    graph = rdflib.Graph().parse(data=formats.WRITERS[".ttl"](formats.Source("", SMALL)))
    fox = graph.value(None, rdflib.SKOS.altLabel, rdflib.Literal("vixen"))
    assert (
        str(graph.value(graph.value(fox, rdflib.SKOS.broader), rdflib.SKOS.prefLabel)) == "animal"
    )
    back = formats.parse(graph.serialize(format="xml").encode(), "zoo.rdf").as_course()
    assert (back.concepts, set(back.links)) == (SMALL.concepts, set(SMALL.links))


SEEDS = {
    ".obo": b'[Term]\nid: 1\nname: a\nsynonym: "b" EXACT []\nis_a: 2 ! c\n[Term]\nid: 2\n'
    b'def: "d" []\nrelationship: r 1\n[Typedef]\nid: r\nname: s\ninverse_of: t\n',
    ".txt": b"a\tis\tb\nb\t????\tc\n",
    ".drawio": b'<mxfile><diagram><mxGraphModel><root><mxCell id="1" value="a" vertex="1" '
    b'parent="0" style="html=1"><mxGeometry x="1"/></mxCell><mxCell id="2" edge="1" source="1" '
    b'target="1"/></root></mxGraphModel></diagram><diagram/></mxfile>',
    ".owl": b'<Ontology a="b"><SubClassOf><Class IRI="#A"/><Class abbreviatedIRI="x:B"/>'
    b'</SubClassOf><AnnotationAssertion><P IRI="#l"/><IRI>#A</IRI><Literal xml:lang="en">a'
    b"</Literal></AnnotationAssertion></Ontology>",
}


def mutated(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        piece = rng.choice([b"", b"\0", b"\xff", data[other : other + 9]] * 6 + PIECES)
        data = data[:at] + piece + data[at + rng.choice([0, 0, 1, 1, 6]) :]
    return data


PIECES = [it.encode() for it in (*AWKWARD, "nan", "1e999", "\\ud800")]


@pytest.mark.parametrize("ending", [".yaml", ".cxl", ".csv", ".graphml", ".ttl", ".xlsx", *SEEDS])
def test_a_damaged_file_is_read_or_explained(ending, rounds=200):
    rng = random.Random(ending)
    clean = SEEDS.get(ending) or formats.WRITERS[ending](formats.Source("", SMALL))
    assert formats.parse(clean, f"a{ending}").as_map().links
    refused = 0
    for _ in range(rounds):
        data = mutated(clean, rng)
        try:
            if ending == ".txt":
                link_table.from_text(data.decode(errors="replace"))
            source = formats.parse(data, f"a{ending}")
        except InputError:
            refused += 1
            continue
        source.as_map()
        written = course_yaml.write(source.as_course())
        assert course_yaml.read(written, "a.yaml") == source.as_course()
        if ending == ".yaml":
            assert course_yaml.read(course_yaml.write(SMALL, data), "a.yaml") == SMALL
    assert refused
