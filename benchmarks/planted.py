"""Simulated classes with planted misconceptions. Nothing here uses the learner or its language."""

import csv
import json
import random
from dataclasses import dataclass, field

KIND, PART = "is a kind of", "is a part of"
OTHERS = ("causes", "requires", "regulates", "produces")


@dataclass
class World:
    concepts: list
    links: list
    topic: dict
    parent: dict
    others: tuple = OTHERS

    @property
    def relations(self):
        return KIND, PART, *self.others

    def of(self, relation):
        return [it for it in self.links if it[1] == relation]

    def siblings(self, concept):
        above = self.parent.get(concept)
        return [it for it in self.children(above) if it != concept] if above else []

    def children(self, concept):
        return [it for it, above in self.parent.items() if above == concept]

    def above(self, concept):
        return [concept, *(self.above(self.parent[concept]) if concept in self.parent else [])]

    def truths(self):
        """The links, with what follows from them by transitivity and inheritance."""
        true = set(self.links)
        while True:
            kinds = [(a, b) for a, r, b in true if r == KIND]
            parts = [(a, b) for a, r, b in true if r == PART]
            more = {(a, r, c) for a, b in kinds for x, r, c in true if x == b}
            more |= {(a, PART, c) for a, b in parts for x, c in parts if x == b}
            more |= {(a, PART, c) for a, b in parts for c, x in kinds if x == b}
            if more <= true:
                return true
            true |= more


def make_world(rng, size=60, links=120):
    names = set()
    while len(names) < size:
        names.add(
            "".join(rng.choice("bdfgklmnprtvz") + rng.choice("aeiou") for _ in range(4)) + "n"
        )
    concepts = sorted(names)
    rng.shuffle(concepts)
    topic = {it: f"topic {'ABC'[number % 3]}" for number, it in enumerate(concepts)}
    parent, triples = {}, []
    for number, concept in enumerate(concepts[3:], 3):
        earlier = concepts[number % 3 : number : 3]
        above = rng.choice(earlier[: len(earlier) // 2 + 1])
        relation = KIND if rng.random() < 0.6 else PART
        triples.append((concept, relation, above))
        if relation == KIND:
            parent[concept] = above
    joined = {frozenset(it[::2]) for it in triples}
    while len(triples) < links:
        source, target = rng.sample(concepts, 2)
        if frozenset((source, target)) not in joined:
            joined.add(frozenset((source, target)))
            triples.append((source, OTHERS[len(triples) % 4], target))
    return World(concepts, triples, topic, parent)


# Each kind returns, for every course link that it affects, the links a holder may draw for it.
def reversed_relation(world, rng, relation):
    return {(a, r, b): [(b, r, a)] for a, r, b in world.of(relation)}


def other_relation(world, rng, relation):
    drawn = rng.choice([it for it in world.relations if it != relation])
    return {(a, r, b): [(a, drawn, b)] for a, r, b in world.of(relation)}


def confused_concepts(world, rng, relation):
    busy = sorted(world.concepts, key=lambda it: -sum(it in link for link in world.links))
    one, other = rng.sample(busy[:15], 2)
    swap = {one: other, other: one}
    touched = [it for it in world.links if one in it or other in it]
    return {(a, r, b): [(swap.get(a, a), r, swap.get(b, b))] for a, r, b in touched}


def target_sibling(world, rng, relation):
    return {(a, r, b): [(a, r, it) for it in world.siblings(b)] for a, r, b in world.of(relation)}


def source_parent(world, rng, relation):
    links = [it for it in world.links if it[1] in world.others and it[0] in world.parent]
    return {(a, r, b): [(world.parent[a], r, b)] for a, r, b in links}


def chained(world, rng, relation):
    links = world.of(relation)
    return {(a, r, b): [(a, r, c) for x, _, c in links if x == b] for a, r, b in links}


def symmetric(world, rng, relation):
    return reversed_relation(world, rng, relation)


def reversed_in_topic(world, rng, relation):
    topic = rng.choice(sorted(set(world.topic.values())))
    return {(a, r, b): [(b, r, a)] for a, r, b in world.of(relation) if world.topic[a] == topic}


def one_wrong_link(world, rng, relation):
    a, r, b = rng.choice(world.of(relation))
    return {(a, r, b): [(b, rng.choice([it for it in world.others if it != r]), a)]}


def swapped_and_reversed(world, rng, relation):
    return {it: [wrong[::-1]] for it, (wrong,) in other_relation(world, rng, relation).items()}


def target_child(world, rng, relation):
    links = [it for it in world.links if it[1] in world.others]
    return {(a, r, b): [(a, r, it) for it in world.children(b)] for a, r, b in links}


def mutual_swap(world, rng, relation):
    other = rng.choice([it for it in world.others if it != relation])
    swap = {relation: other, other: relation}
    return {(a, r, b): [(a, swap[r], b)] for a, r, b in world.links if r in swap}


def through_whole(world, rng, relation):
    wholes = {a: b for a, _, b in world.of(PART)}
    links = [it for it in world.links if it[1] in world.others and it[0] in wholes]
    return {(a, r, b): [(wholes[a], r, b)] for a, r, b in links}


def shared_target(world, rng, relation):
    links = world.of(relation)
    return {(a, r, b): [(a, r, c) for c, _, x in links if x == b] for a, r, b in links}


def one_magnet(world, rng, relation):
    magnet = rng.choice(world.concepts)
    return {(a, r, b): [(a, r, magnet)] for a, r, b in world.of(relation)}


def three_steps(world, rng, relation):
    def onward(concept):
        return [b for a, r, b in world.of(relation) if a == world.parent.get(concept)]

    links = [it for it in world.links if it[1] in world.others]
    return {(a, r, b): [(a, r, it) for it in onward(b)] for a, r, b in links}


def swapped_in_branch(world, rng, relation):
    top = max(world.concepts, key=lambda it: sum(it in world.above(c) for c in world.concepts))
    links = [it for it in world.links if it[1] in world.others and top in world.above(it[0])]
    return {(a, r, b): [(a, relation, b)] for a, r, b in links}


def reversed_at_concept(world, rng, relation):
    hub = max(world.concepts, key=lambda it: sum(it in link for link in world.links))
    return {(a, r, b): [(b, r, a)] for a, r, b in world.links if hub in (a, b)}


def source_sibling(world, rng, relation):
    links = [it for it in world.links if it[1] in world.others]
    return {(a, r, b): [(it, r, b) for it in world.siblings(a)] for a, r, b in links}


def target_grandparent(world, rng, relation):
    links = [it for it in world.links if it[1] in world.others]
    return {(a, r, b): [(a, r, it) for it in world.above(b)[2:3]] for a, r, b in links}


def closed_loop(world, rng, relation):
    chains = chained(world, rng, relation)
    return {link: [it[::-1] for it in wrong] for link, wrong in chains.items()}


def swapped_at_leaves(world, rng, relation):
    inner = {b for _, r, b in world.links if r in (KIND, PART)}
    return {(a, r, b): [(a, KIND, b)] for a, r, b in world.of(PART) if a not in inner}


def reversed_to_parent(world, rng, relation):
    links = world.of(relation)
    return {(a, r, b): [(it, r, a) for it in world.above(b)[1:2]] for a, r, b in links}


DEVELOPED = (
    *(reversed_relation, other_relation, confused_concepts, target_sibling, source_parent),
    *(chained, symmetric, reversed_in_topic, one_wrong_link, swapped_and_reversed, mutual_swap),
)
HARDER = (
    *(target_child, through_whole, shared_target, one_magnet, three_steps),
    *(swapped_in_branch, reversed_at_concept),
)
# The learner and its settings were not developed on these.
UNSEEN = (source_sibling, target_grandparent, closed_loop, swapped_at_leaves, reversed_to_parent)
# A holder of these draws the right link as well, and of these always has the link on their map.
ADDITIVE, EAGER = (chained, symmetric, shared_target), (one_wrong_link,)
ON_HIERARCHY = (reversed_relation, other_relation, reversed_in_topic, swapped_and_reversed)


@dataclass
class Plant:
    kind: object
    rewrites: dict
    holders: set
    # For each student, the wrong links drawn, and how many of the affected links they tried.
    drawn: dict = field(default_factory=dict)
    tried: dict = field(default_factory=dict)

    @property
    def links(self):
        return {it for options in self.rewrites.values() for it in options}


@dataclass(frozen=True)
class Design:
    students: int = 30
    links: tuple = (40, 60)
    slips: float = 0.15
    planted: int = 3
    share: float = 0.25
    fire: float = 0.8
    removed: float = 0.0
    declared: bool = True
    uneven: bool = False
    kinds: tuple = DEVELOPED
    world: object = make_world


@dataclass
class Simulated:
    world: World
    plants: list
    maps: dict
    removed: list
    design: Design

    def write(self, folder):
        """Write the course and a link table for each student. Returns their two paths."""
        (folder / "maps").mkdir(parents=True)
        for student, links in self.maps.items():
            with (folder / "maps" / f"{student}.csv").open("w", newline="") as file:
                csv.writer(file).writerows([("source", "relation", "target"), *links])
        (folder / "course.yaml").write_text(json.dumps(self.course(), indent=1))
        return folder / "course.yaml", folder / "maps"

    def course(self):
        return {
            "relations": {it: {} for it in self.world.others if self.design.declared},
            "concepts": {it: {"topic": self.world.topic[it]} for it in self.world.concepts},
            "links": [it for it in self.world.links if it not in self.removed],
        }


def _plants(world, design, students, rng, seed):
    true, plants = world.truths(), []
    for place in range(design.planted):
        kind = design.kinds[(seed * design.planted + place) % len(design.kinds)]
        taken = {it for plant in plants for it in plant.links}
        options = []
        for _ in range(30):
            relation = rng.choice(world.relations if kind in ON_HIERARCHY else world.others)
            rewrites = {
                link: wrong
                for link, drawn in kind(world, rng, relation).items()
                if (wrong := [it for it in drawn if it not in true and it[0] != it[2]])
            }
            if taken.isdisjoint(it for wrong in rewrites.values() for it in wrong):
                options.append(rewrites)
        # Any version that affects a few links will do; failing that, the widest.
        rewrites = max(options, key=lambda it: min(len(it), 6), default={})
        if rewrites:
            holders = set(rng.sample(students, round(design.share * len(students))))
            plants.append(Plant(kind, rewrites, holders))
    return plants


def _slip(world, link, rng):
    a, r, b = link
    how = rng.random()
    if how < 0.3:
        return b, r, a
    if how < 0.6:
        return a, rng.choice([it for it in world.relations if it != r]), b
    if how < 0.7 and world.siblings(b):
        return a, r, rng.choice(world.siblings(b))
    stranger = rng.choice([it for it in world.concepts if it not in link])
    return (a, r, stranger) if how < 0.9 else (stranger, r, b)


def simulate(design, seed):
    """With `uneven`, students differ in carelessness and links in popularity."""
    rng = random.Random(seed)
    world = design.world(rng)
    students = [f"s{number:04}" for number in range(design.students)]
    plants = _plants(world, design, students, rng, seed)
    weight = {it: rng.lognormvariate(0, 0.8 * design.uneven) for it in world.links}
    maps = {}
    for student in students:
        slips = design.slips * (rng.gammavariate(3, 1 / 3) if design.uneven else 1)
        held = [it for it in plants if student in it.holders]
        ranked = sorted(world.links, key=lambda it: rng.expovariate(weight[it]))
        eager = [link for it in held if it.kind in EAGER for link in it.rewrites]
        maps[student] = drawn = {}
        for link in dict.fromkeys(eager + ranked[: rng.randint(*design.links)]):
            affecting = [it for it in held if link in it.rewrites]
            for plant in affecting:
                plant.tried[student] = plant.tried.get(student, 0) + 1
            if fired := [it for it in affecting if rng.random() < design.fire]:
                plant = rng.choice(fired)
                wrong = rng.choice(plant.rewrites[link])
                plant.drawn.setdefault(student, set()).add(wrong)
                drawn |= {link: link, wrong: link} if plant.kind in ADDITIVE else {wrong: link}
            else:
                drawn[_slip(world, link, rng) if rng.random() < slips else link] = link
    removed = rng.sample(world.links, round(design.removed * len(world.links)))
    return Simulated(world, plants, maps, removed, design)
