"""Review, and all that rests on a class's readings. Most readings here are made by hand."""

import csv
from contextlib import closing
from random import Random

import pytest

from ontology.judging.readings import Claim, Reading
from tests.samples import animals, course_of, hand_in, heart, link, session
from tutor_app.classroom.assignments import write_pack
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.collect import collect
from tutor_app.classroom.decisions import base_course, decisions_of, settle, update_course
from tutor_app.classroom.erasure import erase_student
from tutor_app.classroom.findings import find
from tutor_app.classroom.item_analysis import question_stats
from tutor_app.classroom.marks import graded_assignment, marks
from tutor_app.classroom.overview import class_links
from tutor_app.classroom.review import choices, effects
from tutor_app.classroom.review.queue import by_box, least_sure, queue
from tutor_app.store import exchange
from tutor_app.store.assignment import Assignment
from tutor_app.store.database import Store
from tutor_app.store.readings import put_readings, reader_versions, readings_of
from tutor_app.tutoring.questions import authored_question
from tutor_app.tutoring.quiz import Quiz
from tutor_app.tutoring.tutor import Tutor

FISH, OWN, ALSO = "penguin|eats|fish", "tuxedo bird|gobbles|sardines", "fish|feed|pengu"


def sure(text, confidence=0.9, **flags):
    return Reading((Claim(link(text), **flags),), confidence=confidence)


def guess(text):
    return Reading(guesses=(Claim(link(text)),), confidence=0.6)


@pytest.fixture
def enrol(tmp_path):
    """Make a class from each student's links or session, and from readings by link."""
    stores = []

    def make(work, readings=None, spec=None):
        stores.append(store := Store.create(tmp_path / "class.db", "class", spec or animals()))
        (tmp_path / "work").mkdir()
        for name, made in work.items():
            made = session(*made, spec=spec) if isinstance(made, list) else made
            (tmp_path / "work" / name).write_bytes(hand_in(made, name.title(), name))
        collect(store, [tmp_path / "work"])
        for name in work if readings else ():
            put_readings(store, name, {link(text): read for text, read in readings.items()}, "test")
        return Classroom(store)

    yield make
    for store in stores:
        store.close()


def decide(classroom, decision):
    settle(classroom.store, base_course(classroom.store), [*classroom.decisions, decision])
    return classroom.rescored()


def accept(classroom, item):
    return decide(classroom, choices.accept(classroom, item, item.uses))


def counts(classroom):
    return {verdict: count for verdict, count in classroom.verdicts().items() if count}


def finals(classroom):
    return {mark.student: mark.final for mark in marks(classroom, graded_assignment(classroom))}


def test_one_decision_settles_a_claim_in_every_wording_outlives_an_update_and_undoes(enrol):
    work = {"ann": [OWN], "bo": [OWN, "seal|eats|fish"], "cy": [ALSO]}
    classroom = enrol(work, {OWN: guess(FISH), ALSO: guess(FISH)})
    first, second = queue(classroom)
    assert (first.size, first.suggestion, second.text) == (
        3,
        "penguin eats fish",
        "seal → eats → fish",
    )
    assert counts(accept(classroom, first)) == {"correct": 3, "unknown": 1}
    newer = animals()
    newer.links.append(link("seal|lives in|sea"))
    assert update_course(classroom.store, newer) == ["Added links: seal lives in sea."]
    assert counts(Classroom(classroom.store))["correct"] == 3
    settle(classroom.store, newer, decisions_of(classroom.store)[1:])
    assert counts(Classroom(classroom.store)) == {"unknown": 4}


def test_accepting_a_phrase_on_one_link_gives_it_no_meaning_elsewhere(enrol):
    work = {"ann": ["aorta|is the biggest|artery", "capillary|is the biggest|blood vessel"]}
    classroom = enrol(work, spec=heart())
    assert counts(accept(classroom, queue(classroom)[0])) == {"correct": 1, "reworded": 1}


def test_accepting_a_group_credits_every_link_in_it(enrol):
    work = {
        "ann": ["seal|hunts|krill", "seal|hunts|squid and eels", "seal||ice"],
        "bo": ["seals|hunts|krill"],
    }
    classroom = enrol(work)
    before = finals(classroom)
    for _ in range(2):
        classroom = accept(classroom, queue(classroom)[0])
    assert (counts(classroom), queue(classroom)) == ({"correct": 4}, [])
    assert finals(classroom)["bo"] > before["bo"]


def test_by_box_takes_each_links_own_suggestion_at_once(enrol):
    links = [OWN, "tuxedo bird|counts among|fowl", "tuxedo bird|waddles on|ice"]
    classroom = enrol(
        {"ann": links}, {OWN: guess(FISH), links[1]: guess("penguin|is a kind of|bird")}
    )
    (item,) = by_box(classroom)
    classroom = accept(classroom, item)
    assert counts(classroom) == {"correct": 3}
    assert classroom.tutor.course.spec.links[len(animals().links) :] == [link(links[2])]


def test_a_wider_decision_first_lists_what_else_it_would_change(enrol):
    classroom = enrol({"ann": ["penguin|gobbles|fish"], "bo": ["fish|gobbles|penguin"]})
    relations, shown = classroom.tutor.course.relations, queue(classroom)[0].uses
    decision = choices.define_phrase(relations, "gobbles", "eats", backwards=False)
    (other,) = effects.unshown(effects.changes(classroom, decision), shown)
    assert (str(other.words), other.after) == ("fish gobbles penguin", "reversed")
    assert counts(decide(classroom, decision)) == {"correct": 1, "reversed": 1}


def test_another_name_for_a_concept(enrol):
    classroom = enrol({"ann": ["spug|is a|bird", "spug|lives in|hedge"]})
    decision = choices.name_concept(classroom, queue(classroom)[0].uses[0], "spug", "sparrows")
    assert counts(decide(classroom, decision)) == {"correct": 2}


def test_mix_ups_come_first_and_once_confirmed_are_misconceptions(enrol):
    crossed, reworded = "left ventricle|pumps blood to|lungs", "LV|feeds|lung"
    work = {
        "ann": ["heart|likes|jazz", crossed],
        "bo": ["heart|likes|jazz", reworded],
        "cy": ["heart|likes|jazz"],
    }
    classroom = enrol(work, {reworded: sure(crossed)}, heart())
    top = queue(classroom)[0]
    assert (top.kind, top.size) == ("mix_up", 2)
    classroom = decide(classroom, choices.wrong(classroom, top, top.uses))
    assert classroom.tutor.course.spec.misconceptions[-1].links == [link(crossed)]
    assert counts(classroom) == {"misconception": 2, "unknown": 3}


def test_plain_wrong_adds_no_concept_and_sends_no_students_words_in_a_pack(enrol, tmp_path):
    classroom = enrol({"ann": ["Zelda|adores|fish", "Zelda|adores|krill", FISH]})
    before, item = finals(classroom)["ann"], queue(classroom)[0]
    classroom = decide(classroom, choices.wrong(classroom, item, item.uses))
    spec = classroom.tutor.course.spec
    assert (counts(classroom)["misconception"], spec.concepts) == (2, animals().concepts)
    assert finals(classroom)["ann"] <= before
    write_pack(tmp_path / "pack", spec, Assignment())
    data = (tmp_path / "pack").read_bytes()
    assert b"Zelda" not in data
    packed = Tutor(exchange.load(exchange.Pack, data, "").course)
    assert packed.judge(link("Zelda|adores|fish")).verdict == "misconception"


def test_the_quick_check_offers_crosses_and_the_least_sure_and_takes_corrections(enrol):
    doubtful, crossed = "flapper|sits on|birdie", "sea|houses no|fish"
    readings = {
        OWN: sure(FISH, 0.99),
        doubtful: sure("wing|is a part of|bird", 0.8),
        crossed: sure("fish|lives in|sea", negated=True),
    }
    classroom = enrol({"ann": [FISH, *readings]}, readings)
    cross, least, most = least_sure(classroom)
    assert [item.uses[0].words for item in (cross, least, most)] == [
        link(crossed),
        link(doubtful),
        link(OWN),
    ]
    classroom = decide(accept(classroom, cross), choices.leave_unchecked(least.uses))
    assert counts(classroom) == {"correct": 2, "contradicted": 1, "unknown": 1}
    assert [item.text for item in (*least_sure(classroom), *queue(classroom))] == [
        most.text,
        least.text,
    ]


def test_a_dispute_goes_to_review_and_raises_no_mark(enrol):
    readings, work = {OWN: sure(FISH), ALSO: sure("fish|eats|penguin")}, {}
    for name in ("ann", "bo"):
        work[name] = made = session("wing|is part of|bird", OWN, ALSO)
        made.take_readings({link(text): read for text, read in readings.items()}, "test")
    for key in work["bo"].map.links:
        work["bo"].dispute(key)
    classroom = enrol(work, readings)
    assert [(item.kind, item.uses[0].students) for item in queue(classroom)] == [
        ("disputed", ("bo",))
    ] * 2
    assert finals(classroom)["bo"] < finals(classroom)["ann"]


def test_it_asks_before_personal_words_enter_the_course_and_keeps_no_ignored_text(enrol):
    notes = "Ann's notes|cover|bird"
    classroom = enrol({"ann": [notes, "krill|lives in|sea", "seal|says Ann|fish"], "bo": [notes]})
    asked = [
        effects.cautions(classroom, choices.add_links(classroom, item.uses))[0]
        for item in queue(classroom)
    ]
    assert ["matches a name" in text for text in asked] == [True, False, True]
    assert "Only one student" in asked[1]
    classroom = decide(classroom, choices.ignore(queue(classroom)[0].uses))
    assert len(queue(classroom)) == 2
    assert "Ann" not in classroom.store.get("decisions")


def test_an_unlisted_answer_is_reviewed_and_then_scored(enrol):
    quiz = Quiz(session())
    quiz.pose(authored_question(animals().questions[1], Random(0)))
    quiz.answer("flipper")
    classroom = enrol({"ann": quiz.session})
    assert question_stats(accept(classroom, queue(classroom)[0]))[0].right == 1


def test_readings_in_a_hand_in_are_never_trusted(enrol):
    forged = session("asdf|qwerty|zxcv")
    forged.take_readings({link("asdf|qwerty|zxcv"): sure(FISH)}, "test")
    assert forged.verdict(next(iter(forged.map.links))) == "correct"
    assert counts(enrol({"ann": forged})) == {"unknown": 1}


def test_marks_beliefs_the_class_map_and_exports_use_the_readings(enrol, cli, tmp_path):
    classroom = enrol(
        {"ann": [FISH], "bo": [OWN], "cy": [ALSO], "di": ["seal|eats|fish"]},
        {OWN: sure(FISH), ALSO: guess(FISH)},
    )
    assert finals(classroom)["bo"] == finals(classroom)["ann"] > 0
    assert classroom.learners["bo"].beliefs == pytest.approx(classroom.learners["ann"].beliefs)
    layers = {
        found.layer: sorted(found.students)
        for found in class_links(classroom)
        if found.words == link(FISH)
    }
    assert layers == {"drawn": ["ann", "bo"], "unchecked": ["cy"], "missing": ["di"]}
    cli("consent", classroom.store.path, "bo")
    cli("export", classroom.store.path, "--format", "csv", "-o", tmp_path / "out")
    text = (tmp_path / "out" / "links.csv").read_text(encoding="utf-8-sig")
    (row,) = csv.DictReader(text.splitlines())
    assert (row["verdict_now"], row["read_as"]) == ("correct", "penguin eats fish")
    assert row["item"]
    assert "tuxedo" not in text


def test_a_topic_is_no_gap_while_links_that_may_be_about_it_are_unread(enrol):
    bodies = ["flapper|sits on|birdie", "plume|grows on|flapper"]
    work = {name: [FISH, *bodies] for name in ("ann", "bo", "cy")}
    classroom = enrol(work)

    def gaps(readings):
        for name in work:
            put_readings(
                classroom.store, name, dict(zip(map(link, bodies), readings, strict=False)), "test"
            )
        return [gap.text for gap in find(classroom.rescored()).gaps if "Bodies" in gap.text]

    assert gaps([]) == []
    assert gaps([guess("wing|is a part of|bird"), guess("feather|is a part of|wing")]) == []
    assert "6 unchecked links" in gaps([guess(FISH), guess(FISH)])[0]


@pytest.mark.parametrize(
    ("phrases", "is_mined"), [(["stems from"], False), (["sparks", "yields"], True)]
)
def test_one_phrase_that_the_reader_may_have_turned_round_makes_no_rule(enrol, phrases, is_mined):
    pairs = [(f"cause{letter}", f"effect{letter}") for letter in "abcdefgh"]
    spec, work, readings = course_of(*(f"{a}|causes|{b}" for a, b in pairs)), {}, {}
    for number in range(14):
        work[f"s{number}"] = links = []
        for place, (cause, effect) in enumerate(pairs):
            backwards = f"{effect}|{phrases[place % len(phrases)]}|{cause}"
            links.append(backwards if number < 4 else f"{cause}|causes|{effect}")
            readings[backwards] = sure(f"{effect}|causes|{cause}")
    found = find(enrol(work, readings, spec)).misconceptions
    assert [sorted(finding.students) for finding in found] == [["s0", "s1", "s2", "s3"]] * is_mined


def test_one_box_that_the_reader_may_have_misnamed_makes_no_rule(enrol):
    pairs = [(f"cause{letter}", f"effect{letter}") for letter in "abcdefgh"]
    links = [f"{cause}|causes|{effect}" for cause, effect in pairs]
    misread = [f"the big one|{phrase}|causea" for phrase in ("sparks", "yields", "makes")] * 2
    work = {f"s{number}": links for number in range(14)}
    work |= {f"s{number}": [own, *links[1:]] for number, own in enumerate(misread)}
    readings = dict.fromkeys(misread, sure("effecta|causes|causea"))
    assert find(enrol(work, readings, course_of(*links))).misconceptions == []


def test_a_shared_habit_of_contradicting_the_course_is_mined(enrol):
    pairs = [(f"cause{letter}", f"effect{letter}") for letter in "abcdefgh"]
    spec, work, readings = course_of(*(f"{a}|raises|{b}" for a, b in pairs)), {}, {}
    for number in range(14):
        work[f"s{number}"] = links = []
        for place, (cause, effect) in enumerate(pairs):
            opposite = f"{cause}|{('cuts', 'lowers')[place % 2]}|{effect}"
            links.append(opposite if number < 4 else f"{cause}|raises|{effect}")
            readings[opposite] = sure(f"{cause}|raises|{effect}", negated=True)
    (finding,) = find(enrol(work, readings, spec)).misconceptions
    assert (len(finding.students), "never raises" in finding.rule) == (4, True)


def test_a_class_is_read_once_and_keeps_its_readings_until_asked(models, enrol, cli, monkeypatch):
    own = "exercise|speeds up|heart rate"
    classroom = enrol({"ann": [own], "bo": ["Bo Peep|loves|heart"]}, spec=heart())
    store = classroom.store
    assert counts(classroom) == {"correct": 1, "unknown": 1}
    with monkeypatch.context() as without_models:
        without_models.setenv("MAPTUTOR_MODELS", "nowhere")
        report = cli("report", store.path, "--json").json()
        assert report["verdicts"]["correct"] == 1
        assert not any("spelling" in notice for notice in report["notices"])
        assert "left as it is" in cli("reread", store.path, ok=False).err
    put_readings(store, "ann", {link(own): Reading()}, "older")
    assert counts(Classroom(store)) == {"reworded": 1, "unknown": 1}
    cli("reread", store.path)
    assert counts(Classroom(store))["correct"] == 1
    assert "older" not in reader_versions(store)
    erase_student(store, "bo")
    assert list(readings_of(store)) == ["ann"]
    assert b"Peep" not in store.path.read_bytes()


def test_a_new_course_version_has_unchecked_links_read_again(models, enrol):
    classroom = enrol({"ann": ["smoking|pushes up|blood pressure"]}, spec=heart())
    assert counts(classroom) == {"unknown": 1}
    newer = heart()
    newer.concepts |= course_of("smoking|raises|blood pressure").concepts
    newer.links.append(link("smoking|raises|blood pressure"))
    update_course(classroom.store, newer)
    with closing(Store.open(classroom.store.path, "class")) as store:
        assert counts(Classroom(store)) == {"correct": 1}
