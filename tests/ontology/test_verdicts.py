import pytest

from ontology.checks import problems
from ontology.course import Course
from ontology.distances import Distances, Lattice, hamming
from ontology.falsehood import is_false
from ontology.judging.feedback import feedback
from ontology.scores import score
from ontology.spec import ConceptSpec, CourseSpec
from ontology.verdicts import Judge
from resources import bundled_courses
from tests.samples import animals, link
from tutor_app.tutoring.courses import load_course

COURSE = Course(animals())
judge = Judge(COURSE).judge
VERDICTS = {
    "correct": [
        "penguins|are a type of|avians",
        "fish|is eaten by|the penguin",
        "bird|has|wings",
        "birds|include|sparrows",
        "penguin|competes with|seal",
        "wing|helps with|flight",
        "penguin|is_a_kind_of|bird",
    ],
    "implied": [
        "emperor penguin|is a|animal",
        "feather|is part of|bird",
        "sparrow|can do|flight",
        "penguin|has|feathers",
        "emperor penguin|eats|fish",
    ],
    "reworded": [
        "penguin|gobbles|fish",
        "fish||penguin",
        "penguin|does not eat|fish",
        "wing|eats|flight",
        "penguin|helps with|fish",
        "penguin|has|fish",
        "bird|is|penguin",
    ],
    "reversed": ["fish|eats|penguin", "flight|helps with|wing", "animal|is a kind of|penguin"],
    "wrong_relation": ["wing|is a kind of|bird", "penguin|is a part of|fish"],
    "misconception": ["seals|are a kind of|fish", "emperor penguin|can do|flight"],
    "unknown": ["seal|eats|fish", "bird|eats|fish", "dodo|is a|bird", "penguin|lives in|hedge"],
}


@pytest.mark.parametrize(("verdict", "text"), [(k, it) for k, v in VERDICTS.items() for it in v])
def test_verdict(verdict, text):
    assert judge(link(text)).verdict == verdict


def test_only_a_complete_relation_rules_out_the_unlisted():
    assert is_false(COURSE, judge(link("sparrow|lives in|sea")))
    assert not is_false(COURSE, judge(link("bird|lives in|hedge")))
    assert not is_false(COURSE, judge(link("sparrow|eats|fish")))


def test_feedback_keeps_the_answer_back():
    words = link("penguin|is a part of|fish")
    assert "eats" not in feedback(words, judge(words))


def test_distances():
    lattice = Lattice(COURSE)

    def distances(text):
        return lattice.distances(link(text), judge(link(text)))

    assert hamming("scheduler", "scheduling") == (2, 7)
    assert distances("penguin|eats|fish").manhattan == 0
    assert distances("bird|eats|fish") == Distances(1, 1, 4, 0)
    assert distances("sparrow|eats|fish").manhattan == distances("sparrow|eats|fish").semantic == 2
    assert distances("wing|is a kind of|bird") == Distances(1, 0, 4, 8)
    assert distances("fish|eats|penguin").manhattan == 1
    assert distances("volcano|eats|fish") == Distances(None, None, None, None)


def test_scores():
    drawn = ["penguin|is a|bird", "bird|is a|animal", "fish|is a|animal", "penguin|eats|fish"]
    judged = [judge(link(it)) for it in (*drawn, *drawn, "fish|eats|penguin", "dodo|is a|bird")]
    scores = score(COURSE, judged)
    assert (scores.precision, scores.recall) == (8 / 9, 4 / 13)
    assert (scores.levels, scores.cross_links, scores.novak) == (2, 1, 24)
    assert scores.closeness == pytest.approx((1 + 2 / 5 + 2 / 4 + 2 / 3) / 12)
    whole = score(COURSE, [judge(COURSE.triple(it)) for it in COURSE.links])
    assert (whole.precision, whole.recall, whole.closeness) == (1, 1, 1)
    assert score(COURSE, []).precision is None


def test_checks_point_at_the_problem(cli, course_file):
    assert "no problems" in cli("check", course_file).out
    text = course_file.read_text().replace("  sea:", "  lonely: {aliases: [avians]}\n  sea:")
    course_file.write_text(text.replace("links:\n", "links:\n  - [animal, is a, penguin]\n", 1))
    out = cli("check", course_file).out
    assert "goes in a circle" in out
    assert "line 18: warning: “lonely” has no links" in out
    assert "“avians” names both" in out
    course_file.write_text(text.replace("answers: wing, ", "").replace("[fish, l", "[fsh, l"))
    out = cli("check", course_file, ok=False).out
    assert "has no right answer" in out
    assert "Did you mean “fish”" in out


def test_a_cyclic_taxonomy_still_gives_verdicts():
    links = [link("a1|is a|b1"), link("b1|is a|c1"), link("c1|is a|a1")]
    spec = CourseSpec(concepts=dict.fromkeys(("a1", "b1", "c1"), ConceptSpec()), links=links)
    assert Judge(Course(spec)).judge(link("a1|is a|c1")).verdict == "implied"


@pytest.mark.parametrize("name", bundled_courses())
def test_bundled_courses_are_sound(name):
    spec = load_course(name)
    judged = Judge(Course(spec)).judge
    assert problems(spec) == []
    assert {judged(it).verdict for it in spec.links} == {"correct"}
    assert {judged(it).verdict for m in spec.misconceptions for it in m.links} == {"misconception"}
    assert all(it.description and it.topic for it in spec.concepts.values())
