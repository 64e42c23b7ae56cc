"""The reader with its real models, on courses that it was not fitted on."""

import pytest

from inference.reading.availability import NOT_ENGLISH, NOT_INSTALLED, why_not
from ontology.course import Course
from ontology.judging.feedback import read_as
from ontology.spec import Ruling
from tests.samples import course_of, heart, link
from tutor_app.tutoring.tutor import Tutor

OUTLINE = course_of(
    "WATER TREATMENT|involves these stages|Filtration",
    "WATER TREATMENT|involves these stages|Disinfection",
    "Filtration|described by|Passing water through sand to remove small particles and dirt",
    "Disinfection|described by|Process of killing harmful bacteria and viruses in the water",
    "Process of killing harmful bacteria and viruses in the water|carried out with|Chlorine",
    "POLLUTANTS|for example|Lead",
    "POLLUTANTS|for example|Nitrates",
)


def judged(spec, *texts):
    from inference.reading.reader import Reader

    tutor, links = Tutor(spec), [link(text) for text in texts]
    readings = Reader(tutor.course).read(links, links)
    return [tutor.judge(words, readings[words]) for words in links]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("exercise|speeds up|heart rate", "correct"),
        ("heart rate|goes up with|physical activity", "correct"),
        ("RBCs|transport|oxygen", "correct"),
        ("oxygen|is carried by|red cells", "correct"),
        ("the lungs|get blood from|right ventricel", "correct"),
        ("blood|is made up of|plasma and platelets", "correct"),
        ("exercise|lowers|heart rate", "contradicted"),
        ("red blood cells|dont carry|oxygen", "contradicted"),
        ("oxygen|transports|red blood cells", "reversed"),
        ("veins|transport|blood that is blue", "misconception"),
        ("exercise|banana|heart rate", "reworded"),
        ("volcanoes|speed up|heart rate", "unknown"),
    ],
)
def test_verdicts_on_a_students_own_words(models, text, verdict):
    assert judged(heart(), text)[0].verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "red blood cells|destroy|oxygen",
        "blood|is made up of|plasma and sawdust",
        "heart|has two|chambers",
        "white blood cells|transport|oxygen",
    ],
)
def test_false_links_are_not_credited(models, text):
    assert not judged(heart(), text)[0].verdict.is_right


def test_a_mix_up_is_seen_in_other_words(models):
    (crossed,) = judged(heart(), "the left ventricle|sends blood to|lungs")
    assert (crossed.verdict, crossed.mix_up) == ("unknown", True)


def test_loose_phrases_split_claims_and_skipped_headings(models):
    texts = [
        "water treatment|includes|filtering",
        "disinfection|kills|bacteria",
        "Disinfection|uses|chlorine",
        "water treatment|includes|lead",
    ]
    loose, split, skipping, moved = judged(OUTLINE, *texts)
    assert [loose.verdict, split.verdict, skipping.verdict] == ["correct", "correct", "implied"]
    assert read_as(link(texts[2]), skipping) == "Disinfection → Chlorine"
    assert not moved.verdict.is_right


def test_one_box_cannot_be_both_of_two_like_concepts(models):
    both = judged(heart(), "a ventricle|pumps blood to|lungs", "a ventricle|pumps blood to|body")
    assert sum(judgement.verdict.is_right for judgement in both) <= 1


def test_an_accepted_wording_covers_its_paraphrases_and_no_other_link(models):
    spec, accepted = heart(), link("aorta|is the biggest|artery")
    spec.rulings = [Ruling(says=accepted, means=[link("aorta|is a kind of|artery")])]
    again, other = judged(
        spec, "aorta|is the largest|artery", "capillary|is the biggest|blood vessel"
    )
    assert again.verdict == "correct"
    assert not other.verdict.is_right


def test_lookalikes_are_not_read_as_the_course(models):
    spec = course_of("search|takes|O(n)", "CO|is a kind of|poison", "x|=|y", "sulfato|is an|anion")
    texts = ["search|takes|O(n!)", "Co|is a kind of|poison", "x|!=|y", "sulfito|is an|anion"]
    assert not any(judgement.verdict.is_right for judgement in judged(spec, *texts))


def test_labels_in_another_language_are_matched_by_spelling_alone(models):
    spec = course_of("ventrículo izquierdo|is a part of|corazón", "arteria pulmonar|is a|arteria")
    assert judged(spec, "ventrículo derecho|is a part of|corazón")[0].verdict == "unknown"


def test_it_stays_out_of_other_languages_and_says_when_it_has_no_models():
    assert (
        why_not(Course(course_of("corazón|bombea|sangre", "vena|lleva la|sangre"))) == NOT_ENGLISH
    )
    assert why_not(Course(heart())) == NOT_INSTALLED


def test_a_course_with_no_links_reads_nothing(models):
    spec = heart().model_copy(update={"links": [], "misconceptions": []})
    assert judged(spec, "exercise|speeds up|pulse")[0].verdict == "unknown"


def test_the_command_reads_a_map_and_says_what_it_was_read_as(models, cli, tmp_path):
    (tmp_path / "map.csv").write_text("source,relation,target\nRR,gives each job a,time slice\n")
    (result,) = cli("assess", "cpu-scheduling", tmp_path / "map.csv", "--json").json()["links"]
    assert (result["source"], result["verdict"]) == ("RR", "correct")
    assert result["read_as"] == "round robin uses time quantum"


def test_the_real_class(models, shared):
    from benchmarks.wording import Trial, labelled_links, real_course, tally

    rows = labelled_links(shared / "wording" / "class-links.tsv")
    counts = tally(Trial(real_course()).by_map(rows))
    assert counts["stated", "right"] >= 0.65 * counts["stated"]
    assert counts["false", "right"] <= 2
    assert counts["stated", "wrong"] + counts["beyond", "wrong"] <= 6
