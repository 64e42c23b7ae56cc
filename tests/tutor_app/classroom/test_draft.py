import pytest

from ontology import revision
from ontology.checks import errors
from ontology.course import Course
from ontology.errors import InputError
from ontology.spec import ConceptSpec, CourseSpec, Triple
from ontology.verdicts import Judge
from tests.samples import animals, link
from tutor_app.classroom.draft import Draft
from tutor_app.tutoring.courses import load_course


def verdict(draft, text):
    return Judge(Course(draft.spec)).judge(link(text)).verdict


def test_saving_keeps_comments_and_notices_another_editor(course_file):
    draft = Draft.open(course_file)
    draft.write_link(link("seal|eats|krill"))
    draft.rename(draft.find("wing"), "forelimb")
    draft.save(course_file)
    assert "[forelimb, helps with, flight]  # a phrase that is only used" in course_file.read_text()
    assert load_course(course_file) == draft.spec
    assert draft.spec.concepts["flight"].needs_all == ["forelimb", "feather"]
    course_file.write_text(course_file.read_text() + "# edited elsewhere\n")
    with pytest.raises(InputError, match="another program"):
        draft.save(course_file)


def test_deleting_a_concept_takes_its_references_and_undo_brings_them_back():
    draft = Draft(animals())
    draft.show_topic("Bodies")
    draft.delete([draft.find("wing")])
    assert (errors(draft.spec), len(draft.spec.links)) == ([], 10)
    draft.undo()
    assert draft.spec == animals()


def test_renaming_onto_another_concept_merges_them():
    draft = Draft(animals())
    draft.rename(draft.find("emperor penguin"), "penguin")
    assert len(draft.map.concepts) == len(draft.spec.concepts) == 11
    assert verdict(draft, "emperor penguin|eats|fish") == "correct"


def test_merging_relations_and_splitting_a_concept():
    draft = Draft(animals())
    draft.revise(lambda spec: revision.merge_relations(spec, "can do", ["helps with"]))
    assert verdict(draft, "bird|helps with|flight") == "correct"
    parts = {"sea fish": [link("fish|lives in|sea")], "river fish": []}
    draft.revise(lambda spec: revision.split_concept(spec, "fish", parts, as_kinds=True))
    assert verdict(draft, "sea fish|lives in|sea") == "correct"
    assert verdict(draft, "river fish|is a|animal") == "implied"
    assert draft.find("river fish")


def test_a_large_course_is_edited_a_part_at_a_time():
    links = [Triple(f"c{it}", "is a", f"c{it // 3}") for it in range(1, 900)]
    draft = Draft(CourseSpec(concepts={f"c{it}": ConceptSpec() for it in range(900)}, links=links))
    draft.show_around("c500")
    draft.write_link(link("c500|eats|c899"))
    assert len(draft.map.concepts) < 50
    assert (len(draft.spec.concepts), len(draft.spec.links)) == (900, 900)
