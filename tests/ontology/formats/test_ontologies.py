import pytest

from ontology.checks import problems
from ontology.relations import KIND, PART

PREFIXES = """@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
SKOS = """:c1 a skos:Concept; skos:prefLabel "Tier"@de, "animal"@en-GB; skos:narrower :c2 .
:c2 a skos:Concept; skos:prefLabel "Hund"@de, "dog"@en; skos:altLabel "hound"@en, "Köter"@de;
  skos:broader :c1; skos:related :c3; skos:definition "It barks."@en .
:c3 a skos:Concept; skos:prefLabel "Katze"@de; skos:related :c2 .
:c4 a skos:Concept; skos:prefLabel "beast"@en; owl:deprecated true; skos:broader :c1 ."""
OBO = r"""format-version: 1.4
[Term]
id: X:1
name: leaf\, green ! a comment
def: "A \"flat\" organ (X:2)." [ref:1]
synonym: "blade (exact)" EXACT []
synonym: "frond" NARROW []
synonym: "l&#225mina (Spanish, exact)" EXACT Spanish []
is_a: X:2 {source="y"} ! organ
relationship: part_of X:3 ! shoot
relationship: develops_from X:3

[Term]
id: X:2
name: organ
[Term]
id: X:3
name: shoot
[Term]
id: X:4
name: sprig
is_obsolete: true
[Typedef]
id: develops_from
name: develops_from
is_transitive: true
"""


def test_skos_in_english_by_default_or_another_language(parse, links):
    source = parse((PREFIXES + SKOS).replace("\n", "\r"), "zoo.ttl")
    assert links(source) == [("dog", KIND, "animal"), ("dog", "is related to", "Katze")]
    dog = source.content.concepts["dog"]
    assert (dog.aliases, dog.description) == (["hound"], "It barks.")
    assert "obsolete terms (1)" in source.notice()
    assert source.languages == ["en", "de"]
    german = source.in_language("de")
    assert links(german)[0] == ("Hund", KIND, "Tier")
    assert german.content.concepts["Hund"].aliases == ["Köter"]


def test_with_no_english_the_commonest_language_is_used(parse, links):
    text = ':a skos:prefLabel "chien"@fr, "Hund"@de; skos:broader :b . :b skos:prefLabel "Tier"@de.'
    assert links(parse(PREFIXES + text, "zoo.ttl")) == [("Hund", KIND, "Tier")]


OWL_TURTLE = """<http://example.org/> owl:imports <other.owl> .
:RedFox a owl:Class; rdfs:subClassOf owl:Thing, [owl:onProperty :eats; owl:allValuesFrom :Hare];
  owl:equivalentClass
  [owl:intersectionOf (:Fox [owl:onProperty :preysOn; owl:someValuesFrom :Hare])].
:Fox a owl:Class . :Hare a owl:Class ."""
OWL_XML = """<Ontology xmlns="http://www.w3.org/2002/07/owl#"><Import>other.owl</Import>
<Declaration><Class IRI="#Fox"/></Declaration><Declaration><Class IRI="#Hare"/></Declaration>
<SubClassOf><Class IRI="#RedFox"/><ObjectAllValuesFrom/></SubClassOf>
<SubClassOf><Class IRI="#RedFox"/><ObjectIntersectionOf><Class IRI="#Fox"/><ObjectSomeValuesFrom>
<ObjectProperty IRI="#preysOn"/><Class IRI="#Hare"/></ObjectSomeValuesFrom></ObjectIntersectionOf>
</SubClassOf></Ontology>"""
RDF_XML = """<!DOCTYPE r:RDF [<!ENTITY w3 "http://www.w3.org"><!ENTITY o "&w3;/2002/07/owl#">]>
<r:RDF xmlns="&o;" xmlns:r="&w3;/1999/02/22-rdf-syntax-ns#" xmlns:s="&w3;/2000/01/rdf-schema#">
<Ontology r:about=""><imports r:resource="other.owl"/></Ontology><Class r:about="#Hare"/>
<Class r:about="#RedFox"><s:subClassOf r:resource="#Fox"/><disjointWith r:resource="#Hare"/>
<s:subClassOf><Restriction><onProperty r:resource="#preysOn"/><someValuesFrom r:resource="#Hare"/>
</Restriction></s:subClassOf></Class></r:RDF>"""


@pytest.mark.parametrize("text", [PREFIXES + OWL_TURTLE, OWL_XML, RDF_XML], ids=range(3))
def test_owl_in_each_syntax(text, parse, links):
    source = parse(text, "zoo.owl")
    assert links(source) == [("Red Fox", KIND, "Fox"), ("Red Fox", "preys on", "Hare")]
    assert source.notice() == "Left out: imported files (1), logical axioms (1)."
    assert not source.content.relations["preys on"].distinct


def test_obo(parse, links):
    source, leaf = parse(OBO.replace("\n", "\r\n"), "plants.obo"), "leaf, green"
    assert links(source) == [
        (leaf, KIND, "organ"),
        (leaf, PART, "shoot"),
        (leaf, "develops from", "shoot"),
    ]
    concept = source.content.concepts[leaf]
    assert (concept.aliases, concept.description) == (["blade"], 'A "flat" organ.')
    assert source.content.relations["develops from"].transitive
    assert source.notice() == "Left out: obsolete terms (1)."
    assert list(source.in_language("es").content.concepts) == ["lámina", "organ", "shoot"]


def terms(*rows):
    return "".join(f"[Term]\nid: {key}\nname: {name}\nis_a: {up}\n" for key, name, up in rows)


def test_terms_with_like_labels_stay_apart(parse):
    rows = [(1, "Metals", 0), (2, "alloy", 1), (3, "metal", 2), (4, "alloy", 3), (5, "alloy", 3)]
    source = parse(terms(*rows), "stuff.obo")
    course = source.as_course()
    assert list(course.concepts) == ["Metals", "alloy", "metal", "alloy (metal)", "alloy (5)"]
    assert not [it for it in problems(course) if "circle" in it.message]
    assert "Repeated labels told apart (2)" in source.notice()


def test_a_cycle_in_the_file_is_broken_and_counted(parse, links):
    source = parse(terms((1, "a", 2), (2, "b", 3), (3, "c", 1)), "loop.obo")
    assert links(source) == [("a", KIND, "b"), ("b", KIND, "c")]
    assert "its own kind or part (1)" in source.notice()


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (PREFIXES + ":a :b .", "a.ttl", "line 4: is not valid Turtle"),
        (PREFIXES + ":a :b " + "[ :c " * 5000, "a.ttl", "not valid Turtle"),
        (RDF_XML.replace("<Ontology r:about", "<r:li/><Ontology r:about"), "a.rdf", "line 3"),
        (PREFIXES + ":a :b :c .", "a.ttl", "has no SKOS concepts"),
        ("Prefix(:=<urn:x>)\nOntology()", "a.owl", "functional"),
        ('[Term]\nid: 1\ndef: "open', "a.obo", "line 3: this text needs a quote"),
        ("[Term]\nname: x", "a.obo", "line 1: this entry has no id"),
    ],
    ids=range(7),
)
def test_a_bad_ontology_is_explained(text, name, message, refusal):
    assert message in refusal(text, name)
