"""The judge's verdicts on readings, which are made by hand here."""

import pytest

from ontology.course import Course
from ontology.distances import Lattice
from ontology.judging.feedback import feedback, read_as
from ontology.judging.interpreter import Interpreter, sealed
from ontology.judging.readings import Claim, Reading
from ontology.spec import Ruling
from ontology.verdicts import Judge
from tests.samples import animals, course_of, link

OWN = link("tuxedo bird|gobbles|sardines")
OUTLINE = course_of(
    "Policy|is defined as|a set of rules",
    "a set of rules|weighs|cost",
    "left ventricle|pumps to|body",
    "right ventricle|pumps to|lungs",
    "kidney|filters|blood",
)


def judge(spec=None, *rulings):
    spec = (spec or animals()).model_copy(update={"rulings": list(rulings)})
    return Interpreter(Judge(Course(spec))).judge


def reading(*texts, **flags):
    return Reading(tuple(Claim(link(text), **flags) for text in texts), confidence=0.9)


@pytest.mark.parametrize(
    ("claim", "flags", "verdict"),
    [
        ("penguin|eats|fish", {}, "correct"),
        ("emperor penguin|eats|fish", {}, "implied"),
        ("fish|eats|penguin", {}, "reversed"),
        ("penguin|eats|fish", {"negated": True}, "contradicted"),
        ("seal|is a kind of|fish", {}, "misconception"),
        ("seal|is a kind of|fish", {"negated": True}, "unknown"),
        ("seal|eats|hedge", {}, "unknown"),
        ("walrus|eats|fish", {}, "unknown"),
    ],
)
def test_the_verdict_is_that_of_the_claim(claim, flags, verdict):
    assert judge()(OWN, reading(claim, **flags)).verdict == verdict


def test_a_reading_cannot_overturn_the_courses_own_words():
    assert judge()(link("fish|eats|penguin"), reading("penguin|eats|fish")).verdict == "reversed"


def test_ends_are_in_the_students_order_and_the_claim_is_shown():
    judgement = judge()(OWN, reading("penguin|eats|fish", turned=True))
    labels = list(animals().concepts)
    assert (labels[judgement.source], labels[judgement.target]) == ("fish", "penguin")
    assert read_as(OWN, judgement) == "penguin eats fish"
    assert read_as(link("penguin|eats|fish"), judge()(link("penguin|eats|fish"))) == ""


def test_a_denial_is_shown_without_the_courses_phrase():
    assert (
        read_as(OWN, judge()(OWN, reading("penguin|eats|fish", negated=True)))
        == "penguin gobbles fish"
    )


def test_skipping_a_heading_is_implied_and_restates_the_last_link():
    skipped = judge(OUTLINE)(OWN, reading("Policy|weighs|cost", skips=True))
    assert (skipped.verdict, skipped.restated.phrase) == ("implied", "weighs")
    assert judge(OUTLINE)(OWN, reading("cost|weighs|Policy", skips=True)).verdict == "reversed"
    assert judge(OUTLINE)(OWN, reading("Policy|weighs|blood", skips=True)).verdict == "unknown"


def test_a_declared_relation_is_never_skipped():
    assert judge()(OWN, reading("penguin|lives in|sea", skips=True)).verdict == "unknown"


def test_a_list_is_as_good_as_its_worst_item():
    right, also, unknown = "penguin|eats|fish", "penguin|is a kind of|bird", "penguin|eats|hedge"
    assert len(judge()(OWN, reading(right, also)).parts) == 2
    partly = judge()(OWN, reading(right, unknown))
    assert (partly.verdict, [part.verdict for part in partly.parts]) == ("unknown", ["unknown"])
    assert "Part of your list" in feedback(OWN, partly)
    assert judge()(OWN, reading(right, unknown, "fish|eats|penguin")).verdict == "reversed"


def test_a_declined_link_between_joined_concepts_is_reworded():
    assert judge()(OWN, Reading(source="penguin", target="fish")).verdict == "reworded"
    unknown = judge()(OWN, Reading(source="penguin"))
    assert unknown.verdict == "unknown"
    assert "may well be right" not in feedback(OWN, unknown)


def test_crossing_two_like_concepts_gets_a_nudge_and_no_verdict():
    crossed = judge(OUTLINE)(words := link("left ventricle|pumps to|lungs"))
    assert (crossed.verdict, crossed.mix_up) == ("unknown", True)
    assert "Look again" in feedback(words, crossed)
    assert judge(OUTLINE)(OWN, reading("right ventricle|pumps to|body")).mix_up
    assert not judge(OUTLINE)(link("kidney|pumps to|lungs")).mix_up


@pytest.mark.parametrize("seal", [lambda ruling: ruling, sealed])
@pytest.mark.parametrize(
    ("ruling", "verdict"),
    [
        ({"means": [link("bird|can do|flight")]}, "correct"),
        ({"means": [link("bird|can do|flight")], "negated": True}, "contradicted"),
        ({"verdict": "wrong"}, "misconception"),
        ({"verdict": "unchecked"}, "unknown"),
    ],
)
def test_a_ruling_outranks_the_reader(ruling, verdict, seal):
    ruled = judge(None, seal(Ruling(says=OWN, **ruling)))
    misread = reading("fish|eats|penguin")
    assert ruled(link("Tuxedo birds|gobble|sardines"), misread).verdict == verdict
    assert ruled(link("tuxedo bird|gobbles|squid"), misread).verdict == "reversed"


def test_distances_are_measured_from_the_reading():
    lattice = Lattice(Course(animals()))
    for flags, claim in (({}, "fish|eats|penguin"), ({"negated": True}, "penguin|eats|fish")):
        assert lattice.distances(OWN, judge()(OWN, reading(claim, **flags))).manhattan == 1
