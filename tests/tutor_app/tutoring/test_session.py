import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inference.knowledge.tracing import advance, observe
from ontology.spec import Triple
from tests.samples import animals, link, session
from tutor_app.tutoring import asking
from tutor_app.tutoring.session import Session
from tutor_app.tutoring.tutor import Tutor
from tutor_app.tutoring.why import reasons

TUTOR = Tutor(animals())
labels = st.sampled_from([*TUTOR.course.labels, "dodo"])
phrases = st.sampled_from(["is a", "has", "eats", "can do", "sees", "does not eat", ""])
near = st.builds(Triple._replace, st.sampled_from(animals().links), relation=phrases)
links = st.sampled_from(animals().links) | near | st.builds(Triple, labels, phrases, labels)
seeded = settings(max_examples=80, deadline=None, derandomize=True, database=None)


def drawn(triples):
    made = Session(TUTOR)
    for words in triples:
        made.write_link(words)
    return made


@seeded
@given(st.lists(links, max_size=12, unique_by=lambda it: frozenset(it[::2])), st.randoms())
def test_order_does_not_matter(triples, rng):
    shuffled = rng.sample(triples, len(triples))
    assert drawn(shuffled).learner.beliefs == pytest.approx(drawn(triples).learner.beliefs)


@seeded
@given(st.lists(links, max_size=12), links, st.sampled_from(["sure", "normal", "unsure"]))
def test_a_link_moves_belief_its_own_way_and_undo_restores(triples, words, confidence):
    made = drawn(triples)
    before, steps = made.learner.beliefs, len(made.history.undoable)
    made.set_confidence([made.write_link(words)], confidence)
    judgement = TUTOR.judge(words)
    moved = (made.learner.beliefs - before)[list(judgement.concepts)]
    if judgement.verdict.is_wrong:
        assert (moved <= 1e-12).all()
    elif not judgement.verdict.is_settled:
        assert np.array_equal(made.learner.beliefs, before)
    else:
        assert (moved >= -1e-12).all()
    while len(made.history.undoable) > steps:
        made.undo()
    assert made.learner.beliefs == pytest.approx(before)


def test_evidence_is_ranked():
    texts = [
        "penguin|eats|fish",
        "penguin|gobbles|fish",
        "penguin|never eats|fish",
        "fish|eats|penguin",
    ]
    correct, reworded, negated, wrong = (session(it).belief("penguin") for it in texts)
    assert correct > session("penguin|is a|animal").belief("penguin") > reworded > wrong
    assert reworded == negated == session().belief("penguin")
    assert session(texts[0], "fish|is eaten by|penguin").belief("penguin") == correct


def test_one_undo_restores_a_concept_with_its_links_and_survives_reopening():
    made = session("penguin|eats|fish", "penguin|is a|bird")
    whole = made.map.triples()
    made.delete([made.find("penguins")])
    assert made.map.links == {}
    reopened = session(events=made.history.events)
    reopened.undo()
    assert reopened.map.triples() == whole
    reopened.redo()
    assert reopened.map.links == {}
    assert [it.shown for it in reopened.history.assertions] == ["correct"] * 4


def test_guessing_until_green_counts_for_much_less():
    knew, guessed, start = session(), session(), session().learner.beliefs.mean()
    for words in animals().links:
        knew.write_link(words)
        for wrong in (
            words._replace(target="hedge"),
            Triple(words.target, "eats", words.source),
            words._replace(relation="can do"),
        ):
            if not TUTOR.judge(wrong).verdict.is_right:
                guessed.write_link(wrong)
                guessed.undo()
        guessed.write_link(words)
    assert guessed.learner.beliefs.mean() - start < 0.4 * (knew.learner.beliefs.mean() - start)
    assert knew.learner.mastered()
    assert not guessed.learner.mastered()


def test_hints_come_in_steps_and_a_told_link_counts_less_even_after_undo():
    made = session("fish|eats|penguin")
    (key,) = made.map.links
    nudge, area, chain = (asking.link_hint(made, key).text for _ in range(3))
    assert "eats" not in nudge + area
    assert "Kinds" in area
    assert chain == "A penguin eats fish."
    assert asking.link_hint(made, key) is None
    made.undo()
    made.write_link(link("penguin|eats|fish"))
    asked = session()
    asking.ask_course(asked, "What do penguins eat?")
    asked.write_link(link("penguin|eats|fish"))
    unaided = session("penguin|eats|fish").belief("fish")
    assert session().belief("fish") < made.belief("fish") < asked.belief("fish") < unaided


def test_why_names_only_what_was_drawn():
    made = session("penguin|eats|fish", "sparrow|is a|bird", "bird|is a|penguin")
    found = reasons(made.learner, TUTOR.course.number("penguin"))
    assert [it.direction for it in found[1:3]] == [1, -1]
    assert not any(name in it.text for it in found for name in ("seal", "emperor"))


def test_withheld_feedback_gives_nothing_away():
    made = session("penguin|eats|fish", feedback="withheld")
    (key,) = made.map.links
    made.check()
    assert (made.verdict(key), made.feedback(key), made.belief("fish"), made.unreached()) == (
        None,
    ) * 4
    assert made.did_you_mean("sparrow hawk") == []
    assert not asking.ask_course(made, "What is a bird?").informs
    assert not any(it.beliefs or getattr(it.body, "shown", ()) for it in made.history.events)


def test_feedback_on_request_waits_for_it():
    made = session("penguin|eats|fish", feedback="on_request")
    (key,) = made.map.links
    assert (made.verdict(key), made.belief("fish")) == (None, session().belief("fish"))
    made.check()
    assert made.verdict(key) == "correct"
    made.reverse([key])
    assert made.verdict(key) is None


def test_the_course_limits_asking():
    made = session(questions_allowed=1)
    assert not asking.ask_course(made, "What is a dodo?").informs
    assert asking.ask_course(made, "What is a bird?").informs
    assert "no questions left" in asking.ask_course(made, "What is a wing?").text


def test_a_wrong_belief_shows_its_consequence():
    made = session("seal|is a|fish", "fish|lives in|hedge", "wing|is part of|bird")
    result = asking.ask_map(made, "Do seals live in hedges?")
    assert result.answer.text.startswith("Yes.")
    assert list(result.links) == list(made.map.links)[:2]
    assert "Your map doesn't" in asking.ask_map(made, "Is a fish a bird?").answer.text


@pytest.mark.parametrize(("guess", "slip", "mastered_before"), [(0.14, 0.09, 4), (0.64, 0.03, 8)])
def test_knowledge_tracing_reference_values(guess, slip, mastered_before):
    state, known = (0.5, 0.5), []
    for correct in (0, *[1] * 9):
        state = advance(*observe(*state, correct, guess, slip)[:2], 0.2, 0)
        known.append(state[1])
    assert next(n + 2 for n, it in enumerate(known) if it > 0.95) == mastered_before
    if guess == 0.14:
        assert known[:4] == pytest.approx([0.275789, 0.769803, 0.964815, 0.995537], abs=1e-6)
