"""A small course, and shortcuts for making students' work."""

from datetime import UTC, datetime, timedelta
from itertools import count

from ontology.concept_map import ConceptMap
from ontology.formats import course_yaml
from ontology.merge import course_from_map
from ontology.spec import ConceptSpec, Misconception, QuestionSpec, Triple
from tutor_app.store import exchange
from tutor_app.store.assignment import Brief
from tutor_app.tutoring.session import Session
from tutor_app.tutoring.tutor import Tutor

START = datetime(2026, 3, 2, 9, tzinfo=UTC)
ANIMALS = """\
title: Animals
relations:
  eats: {aliases: [feeds on], inverse: [is eaten by]}
  can do: {}
  lives in: {complete: yes}
  competes with: {symmetric: yes, inherited: no}
concepts:
  animal: {topic: Kinds, mention: an animal}
  bird: {topic: Kinds, mention: a bird, aliases: [avian], description: A feathered creature.}
  penguin: {topic: Kinds, mention: a penguin}
  emperor penguin: {topic: Kinds}
  sparrow: {topic: Kinds, mention: a sparrow}
  fish: {topic: Kinds}
  seal: {topic: Kinds}
  wing: {topic: Bodies, mention: a wing}
  feather: {topic: Bodies, mention: a feather}
  flight: {topic: Bodies, needs_all: [wing, feather]}
  sea: {topic: Places}
  hedge: {topic: Places}
links:
  - [bird, is a kind of, animal]
  - [fish, is a kind of, animal]
  - [penguin, is a kind of, bird]
  - [sparrow, is a kind of, bird]
  - [emperor penguin, is a kind of, penguin]
  - [wing, is a part of, bird]
  - [feather, is a part of, wing]
  - [bird, can do, flight]
  - [penguin, eats, fish]
  - [seal, competes with, penguin]
  - [fish, lives in, sea]
  - [sparrow, lives in, hedge]
  - [wing, helps with, flight]  # a phrase that is only used
exceptions:
  - [penguin, can do, flight]
misconceptions:
  - id: swimmers
    text: Whatever swims is a fish
    links: [[seal, is a kind of, fish]]
    feedback: How does it breathe?
questions:
  - id: coat
    kind: choice
    text: What is a seal?
    concepts: [seal]
    answers: [A mammal]
    wrong: [{answer: A fish, misconception: swimmers}]
    hint: It suckles its young.
  - {id: limb, kind: short, text: "Flaps?", concepts: wing, answers: wing, wrong: [{answer: tail}]}
problems:
  - id: colony
    title: Feeding a colony
    text: Three adults eat 2 kg each, and two chicks 0.5 kg each.
    steps:
      - {id: adults, kind: numeric, text: "The adults?", concepts: [penguin], answers: 6, unit: kg}
      - {id: chicks, kind: numeric, text: "The chicks?", concepts: [penguin], answers: 1, unit: kg}
      - {id: all, kind: numeric, text: "All?", concepts: fish, answers: 7, after: [adults, chicks]}
"""


def animals(**settings):
    spec = course_yaml.read(ANIMALS.encode(), "animals.yaml")
    spec.settings = spec.settings.model_copy(update=settings)
    return spec


def link(text):
    return Triple(*text.split("|"))


def course_of(*texts):
    return course_from_map(ConceptMap.from_triples(map(link, texts)), "Course")


def heart():
    spec = course_of(
        "left ventricle|pumps blood to|body",
        "right ventricle|pumps blood to|lungs",
        "left ventricle|is a part of|heart",
        "right ventricle|is a part of|heart",
        "heart|has four|chambers",
        "exercise|raises|heart rate",
        "red blood cells|carry|oxygen",
        "white blood cells|fight|infection",
        "plasma|is a part of|blood",
        "platelets|is a part of|blood",
        "aorta|is a kind of|artery",
        "capillary|is a kind of|blood vessel",
        "veins|return blood to|heart",
    )
    spec.concepts["blue blood"] = ConceptSpec()
    spec.misconceptions = [Misconception(id="blue", links=[link("veins|carry|blue blood")])]
    spec.questions = [
        QuestionSpec(
            id="carrier",
            kind="short",
            text="Which cells carry oxygen?",
            concepts=["red blood cells"],
            answers=["red blood cells"],
            wrong=[{"answer": "white blood cells"}],
        )
    ]
    return spec


def ticking(start=START):
    ticks = count()
    return lambda: start + timedelta(minutes=next(ticks))


def session(*links, spec=None, brief=None, events=(), start=START, **settings):
    made = Session(Tutor(spec or animals(**settings)), events, ticking(start), brief=brief)
    for text in links:
        made.write_link(link(text))
    return made


def hand_in(made, name, identifier):
    content = exchange.HandIn(
        maptutor="hand-in",
        format=exchange.FORMAT,
        student=exchange.Profile(name=name, id=identifier),
        brief=made.brief or Brief(),
        course=made.tutor.course.spec,
        events=made.history.events,
    )
    return exchange.dump(content)


def table(*links):
    return "source,relation,target\n" + "".join(it.replace("|", ",") + "\n" for it in links)
