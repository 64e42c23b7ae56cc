"""Why this prediction: take each symbolic fact away in turn, and see how far it moves."""

import copy
import difflib
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from inference.logs.steps import counted
from inference.strategy.embeddings import Embedding, refit
from inference.strategy.grounding import facts_of, shared_groundings
from inference.strategy.memory import FIRST_KC, PROBLEM, SECTION, SHAPE, STUDENT, TEMPLATE, Memory
from inference.strategy.model import StrategyModel, Symbols
from inference.strategy.neighbours import ALIKE, BOUNDS, KIN, NEAR, Neighbours
from inference.strategy.predictions import Prediction
from inference.strategy.predictor import Predictor
from inference.strategy.situations import Situations
from inference.strategy.views import template
from ontology.errors import InputError

TRIED_OF_A_KIND = 6
LONGEST_NAME, LONGEST_SHOWN = 40, 8


@dataclass(frozen=True)
class Reason:
    fact: str
    text: str
    effect: float  # the log of how many times likelier the fact makes the predicted strategy
    probability_without: float
    strategy_without: list[str] | None  # if the prediction would then be another


@dataclass(frozen=True)
class Explanation:
    student: str
    section: str
    problem: str
    view: int
    prediction: Prediction
    reasons: list[Reason]
    notes: list[str]

    def headline(self) -> str:
        it = self.prediction
        verdict = "Likely" if it.sure else "Not sure. The best guess"
        shown = brief(it.strategy, 30 if it.sure else 12)
        return f"{verdict} ({_percent(it.probability)} to be exactly right): {shown}"

    def options(self) -> tuple[tuple[str, ...], list[tuple[object, ...]]]:
        return ("Chance", "Likeliest strategies"), [
            (_percent(it.probability), brief(it.strategy, 30)) for it in self.prediction.top
        ]

    def table(self) -> tuple[tuple[str, ...], list[tuple[object, ...]]]:
        return ("Effect on its chance", "Changes the guess", "Fact"), [
            (_times(it.effect), "yes" if it.strategy_without else "no", it.text)
            for it in self.reasons
        ]


class Perturbed(NamedTuple):
    fact: str
    text: str
    predictor: Predictor
    situation: Situations


def brief(kcs: Sequence[str], most: int = LONGEST_SHOWN) -> str:
    names = [it if len(it) <= LONGEST_NAME else f"{it[: LONGEST_NAME - 1]}…" for it in kcs[:most]]
    return " → ".join(names) + (f" → {len(kcs) - most} more" if len(kcs) > most else "")


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.01 else f"{min(chance, 0.99):.0%}"


def _times(effect: float) -> str:
    factor = math.exp(abs(effect))
    return ("×" if effect >= 0 else "÷") + (f"{factor:.2f}" if factor < 1000 else "1000 or more")


def _section_of(memory: Memory, problem: str) -> str:
    sections = memory.views.filter(pl.col("problem") == problem)["section"].unique().sort()
    if len(sections) == 1:
        return str(sections[0])
    if len(sections):
        listed = "; ".join(sections.head(10))
        raise InputError(f"“{problem}” is in several sections. Name one of: {listed}.")
    near = difflib.get_close_matches(problem, memory.names["name"], 3)
    hint = f"Did you mean {' or '.join(near)}? " if near else ""
    raise InputError(
        f"The model has no problem “{problem}”. {hint}For a new one, name its section."
    )


def explain(
    model: StrategyModel, student: str, problem: str, section: str | None = None, view: int = 1
) -> Explanation:
    memory = model.memory
    section = _section_of(memory, problem) if section is None else section
    key = {"student": student, "section": section, "problem": problem, "view": view}
    case = pl.DataFrame([key | {"order": 0}])
    objects = memory.encode(case).objects[0]
    notes = ["The data is simulated."] * model.simulated + model.notes
    for column, kind in ((STUDENT, "student"), (SECTION, "section"), (PROBLEM, "problem")):
        notes += [f"The {kind} is new to the model."] * int(objects[column] < 0)
    if len(case.join(memory.views, on=["student", "section", "problem"], how="semi")):
        notes.append("The model was trained on this student's work on this problem.")
    (prediction,) = model.predictor.predict(case)
    reasons = []
    if model.neural and model.embedding:
        reasons = _Perturber(model, model.neural, model.embedding, case, prediction).reasons()
    else:
        notes.append("It rests only on how often each strategy was used on the problem or section.")
    return Explanation(student, section, problem, view, prediction, reasons, notes)


class _Perturber:
    def __init__(
        self,
        model: StrategyModel,
        predictor: Predictor,
        embedding: Embedding,
        case: pl.DataFrame,
        prediction: Prediction,
    ) -> None:
        self.model, self.predictor, self.embedding = model, predictor, embedding
        self.memory, self.strategy = model.memory, prediction.strategy
        self.key = case.with_columns(template=template(pl.col("problem"))).row(0, named=True)
        self.situation = predictor.situations(case)
        self.formulas = model.symbols.parsed()
        self.own = self.memory.views.filter(pl.col("student") == self.key["student"])
        self.student = int(self.memory.embedded(self.situation.cases)[0, STUDENT])

    def reasons(self) -> list[Reason]:
        tokens = tuple(self.memory.kcs.index(kc, FIRST_KC) for kc in self.strategy)

        def chance(predictor: Predictor, situation: Situations) -> float:
            found = predictor.chances(situation.supposing(np.array([0]), [tokens]))
            return max(float(predictor.calibration(np.array(found))[0]), 1e-300)

        before, reasons = chance(self.predictor, self.situation), []
        for source in (self._objects, self._others, self._history, self._mastery, self._links):
            for fact, text, predictor, situation in source():
                after, other = chance(predictor, situation), predictor.decide(situation)[0].strategy
                changed = other if other != self.strategy else None
                reasons.append(Reason(fact, text, math.log(before / after), after, changed))
        return sorted(reasons, key=lambda it: -abs(it.effect))

    def _without(self, slots: Sequence[int]) -> Situations:
        """A view can fill a slot in two groups, and leaves both."""
        views, weights = self.situation.neighbours.views, self.situation.neighbours.weights.copy()
        weights[np.isin(views, views[0, slots])] = 0
        return replace(self.situation, neighbours=Neighbours(views, weights))

    def _moved(
        self, objects: Sequence[int], views: pl.DataFrame, fewer: pl.DataFrame, symbols: Symbols
    ) -> Predictor:
        """The predictor with these objects embedded as they would be under the changed facts."""
        if not (self.model.settings.embeddings and len(fewer)):
            return self.predictor
        moved = copy.copy(self.predictor)
        moved.network = copy.deepcopy(moved.network)
        for sign, table, facts in ((-1, views, self.model.symbols), (1, fewer, symbols)):
            memory = Memory(table, self.memory)
            found = facts_of(memory, facts.mastered, facts.links)
            pairs = shared_groundings(self.formulas, found, memory)
            for one in objects:
                vector = moved.device.put(refit(self.embedding, pairs, one))
                moved.network.vectors[one] += sign * vector
        return moved

    def _objects(self) -> Iterator[Perturbed]:
        cases = self.situation.cases
        for columns, fact, text in (
            ([STUDENT], "Attempted({student}, _)", "All of this student's other work"),
            ([PROBLEM], "Attempted(_, {problem})", "All other work on this very problem"),
            ([SECTION], "InSection({problem}, {section})", "The problem is in {section}"),
            ([TEMPLATE, SHAPE], "OfTemplate({problem}, {template})", "Its template is {template}"),
        ):
            if cases.objects[0, columns[0]] >= 0:
                objects = cases.objects.copy()
                objects[0, columns] = -1
                situation = Situations.of(self.predictor.finder, replace(cases, objects=objects))
                worded = (it.format(**self.key) for it in (fact, text))
                yield Perturbed(next(worded), next(worded), self.predictor, situation)

    def _filled(self, first: int, last: int) -> list[tuple[int, int]]:
        """Slots and their views, weightiest first."""
        views, weights = self.situation.neighbours.views[0], self.situation.neighbours.weights[0]
        slots = sorted(range(first, last), key=lambda slot: -weights[slot])
        return [(slot, int(views[slot])) for slot in slots if weights[slot] > 0]

    def _others(self) -> Iterator[Perturbed]:
        ways = defaultdict(list)
        for slot, view in self._filled(0, BOUNDS[KIN]):
            ways[tuple(self.memory.views["kcs"][view])].append(slot)
        for kcs in sorted(ways, key=lambda it: -len(ways[it]))[:TRIED_OF_A_KIND]:
            text = f"{counted(len(ways[kcs]), 'view')} of it by others went {brief(kcs)}"
            fact = f"Followed(_, {self.key['problem']}, {', '.join(kcs)})"
            yield Perturbed(fact, text, self.predictor, self._without(ways[kcs]))

    def _history(self) -> Iterator[Perturbed]:
        for slot, view in self._filled(BOUNDS[NEAR], BOUNDS[ALIKE])[:TRIED_OF_A_KIND]:
            it = self.memory.views.row(view, named=True)
            fewer = self.own.filter(pl.col("order") != it["order"])
            yield Perturbed(
                f"Followed({it['student']}, {it['problem']}, {', '.join(it['kcs'])})",
                f"On {it['problem']} this student went {brief(it['kcs'])}",
                self._moved([self.student], self.own, fewer, self.model.symbols),
                self._without([slot]),
            )

    def _mastery(self) -> Iterator[Perturbed]:
        symbols, student = self.model.symbols, self.key["student"]
        if not (self.student and self.memory.mastery.any()):
            return
        average = copy.copy(self.predictor)
        average.memory = copy.copy(self.memory)
        average.memory.mastery = np.zeros_like(self.memory.mastery) + self.memory.mastery.mean(0)
        text = "This student's mastery, against the average"
        yield Perturbed(f"Mastered({student}, _)", text, average, self.situation)
        for kc in list(dict.fromkeys(self.strategy))[:TRIED_OF_A_KIND]:
            has = (student, kc) in symbols.mastered
            flipped = replace(symbols, mastered=list(set(symbols.mastered) ^ {(student, kc)}))
            yield Perturbed(
                f"{'' if has else '!'}Mastered({student}, {kc})",
                f"This student has {'' if has else 'not '}mastered {brief([kc])}",
                self._moved([self.student], self.own, self.own, flipped),
                self.situation,
            )

    def _links(self) -> Iterator[Perturbed]:
        symbols, memory = self.model.symbols, self.memory
        used = dict.fromkeys(it for it in symbols.links if set(it) <= set(self.strategy))
        for link in list(used)[:TRIED_OF_A_KIND]:
            rest = replace(symbols, links=[it for it in symbols.links if set(it) != set(link)])
            ends = [memory.offsets["kc"] + memory.names["kc"].index(kc) for kc in link]
            yield Perturbed(
                f"Linked({', '.join(link)})",
                f"The course links {' and '.join(link)}",
                self._moved(ends, memory.views, memory.views, rest),
                self.situation,
            )
