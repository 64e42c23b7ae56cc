"""The features of a step: other students' tallies, and this student's earlier steps."""

from collections.abc import Iterator

import numpy as np

from inference.knowledge.arrays import Floats, Ints, logit
from inference.knowledge.ensemble.steps import BLOCKS, MEASURES, Steps
from inference.knowledge.ensemble.tallies import MEASURED, Tally, form, look_up

Features = Iterator[tuple[str, Floats]]
Sums = dict[str, dict[str, Floats]]
INDIVIDUAL, PRACTICE = "bkt-individual", "skill: steps so far"
# From broad to narrow. Each share of right answers is shrunk to the one before.
LEVELS = ("unit", "section", "item_type", "hardest", "skill", *BLOCKS, "step", "item")
# How many answers a broader share counts for.
DOUBT = 5.0
# How much of its weight an answer keeps at each later step of the run.
FADING = {"student": (1.0, 0.98, 0.9, 0.7), "skill": (1.0, 0.85, 0.6)}
# A log's time may be when the answer came, so a shorter gap could be the step's own duration.
SHORTEST_GAP = 600.0


def log_odds(chance: Floats) -> Floats:
    return logit(np.clip(chance, 0.005, 0.995))


def _ease(sums: Sums, usual: float) -> Floats:
    ease = np.array(usual)
    for name in (it for it in LEVELS if it in sums):
        ease = (sums[name]["right"] + DOUBT * ease) / (sums[name]["answers"] + DOUBT)
    return ease


def _of_others(sums: Sums, ease: Floats, usual: float) -> Features:
    skill = (sums["skill"]["right"] + DOUBT * usual) / (sums["skill"]["answers"] + DOUBT)
    for name, own in sums.items():
        weight = own["answers"] + DOUBT
        centre = usual if name == "skill" else ease if "after" in name else skill
        yield f"{name}: others' share right", log_odds((own["right"] + DOUBT * centre) / weight)
        yield f"{name}: others' lift", own["lift"] / weight
        if name != "skill":
            yield f"{name}: others' answers", np.log1p(own["answers"])
            yield f"{name}: others' form", (own["form"] + usual) / (own["answers"] + 1)


def _record(steps: Steps, ease: Floats, lift: Floats) -> Features:
    """A surprise is an answer less the step's ease, so a hard item's miss counts for little."""
    correct, surprise = steps.correct, steps.correct - ease
    place = steps.by("student").total(1)
    for name in ("student", *steps.keys, *["day"] * ("time" in steps.numbers)):
        runs = steps.by(name)
        yield f"{name}: steps so far", np.log1p(runs.total(1))
        for keep in FADING.get(name, (0.85,)):
            yield f"{name}: surprise, fading by {keep}", runs.mean(surprise, keep, 2)
        if name in ("skill", "item", "hardest", "problem"):
            yield f"{name}: steps since the last", np.log(place - runs.last(place))
        if name in ("student", "skill", "item"):
            yield f"{name}: last surprise", runs.last(surprise)
            yield f"{name}: wrong so far", np.log1p(runs.total(1 - correct))
            yield f"{name}: right so far", np.log1p(runs.total(correct))
        if name not in FADING:
            continue
        yield f"{name}: share right", runs.mean(correct, 1, 1, 0.5)
        yield f"{name}: ease of recent steps", runs.mean(ease, 0.8, 0.1, ease) - ease
        yield f"{name}: lift of recent steps", runs.mean(lift, 0.8, 0.5)
        earlier, right, streak, going = correct, 0 * place, 0 * place, 1 + 0 * place
        latest = runs.last(correct)
        for back in range(1, 11):
            earlier = runs.last(earlier)
            right, going = right + (earlier == 1), going * (earlier == latest)
            streak = streak + going
            if back in (3, 5, 10):
                yield f"{name}: right of the last {back}", right
        yield f"{name}: streak", streak * (2 * latest - 1)


def _habits(steps: Steps, ease: Floats, arrivals: Floats) -> Features:
    """How the student does in situations like this one, which is all there is on a new skill."""
    student, skill, surprise = steps.by("student"), steps.by("skill"), steps.correct - ease
    fresh, last = skill.previous < 0, student.last(steps.correct)
    situations = {
        "on new skills": fresh,
        "after a miss": last == 0,
        "after a success": last == 1,
        "on hard steps": ease < 0.55,
        "on easy steps": ease > 0.8,
    }
    for name, chosen in situations.items():
        yield f"student: surprise {name}", student.mean(np.where(chosen, surprise, np.nan), 1, 3)
    yield "student: skills met", np.log1p(student.total(fresh))
    yield "student: form of others on the same steps", student.mean(arrivals, 0.9, 0.1, arrivals)
    switched = (skill.previous != student.previous).astype(float)
    yield "student: changes of skill", student.mean(switched, 0.9, 1)


def _conduct(steps: Steps, sums: Sums) -> Features:
    """Z-scores within the skill, and Baker's signs of gaming: quick errors and quick hints."""
    scores = {}
    for name in (it for it in MEASURES if it in steps.numbers):
        count, total, squares = (sums["skill"][name + it] for it in (" count", "", " squares"))
        mean = total / np.maximum(count, 1)
        spread = np.sqrt(np.maximum(squares - mean * total + 1, 1) / (count + 1))
        scores[name] = np.where(count > 0, (steps.numbers[name] - mean) / spread, np.nan)
        for level in (it for it in MEASURED if it in sums):
            own = sums[level]
            yield f"{level}: others' {name}", (own[name] + 2 * mean) / (own[f"{name} count"] + 2)
    for level in FADING:
        runs = steps.by(level)
        for name, score in scores.items():
            yield f"{level}: last z-score of {name}", runs.last(score)
            yield f"{level}: z-score of {name}", runs.mean(score, 0.9, 2)
        if "duration" in scores:
            pace = scores["duration"]
            variance = runs.mean(pace**2, 1, 1, 1) - runs.mean(pace, 1, 1) ** 2
            yield f"{level}: deviation of duration", np.sqrt(np.maximum(variance, 0))
            signs = {"errors": steps.correct == 0}
            if "hints" in scores:
                signs["hints"] = steps.numbers["hints"] > 0
            for name, sign in signs.items():
                yield f"{level}: quick {name}", runs.mean(1.0 * (sign & (pace < 0)), 0.9, 2)


def _timing(steps: Steps) -> Features:
    time, student = steps.numbers["time"], steps.by("student")
    for name in (it for it in ("student", "skill", "item") if it in ("student", *steps.keys)):
        gap = np.maximum(time - steps.by(name).last(time), SHORTEST_GAP)
        yield f"{name}: time since the last", np.log(gap)
    pause = np.log1p(np.clip(time - student.last(time), 0, SHORTEST_GAP))
    yield "student: last pause", student.last(pause)
    yield "skill: last pause", steps.by("skill").last(pause)
    yield "student: recent pauses", student.mean(pause, 0.8, 0.1, 3)
    yield "skill: recent pauses", steps.by("skill").mean(pause, 0.8, 0.1, 3)


def _of_models(steps: Steps, traced: dict[str, Floats]) -> Features:
    """The Bayesian models' predictions, and the individualised one's log-likelihood so far."""
    yield from ((name, log_odds(chance)) for name, chance in traced.items())
    fit = np.log(1 - np.abs(steps.correct - traced[INDIVIDUAL]).clip(max=0.995))
    for level in FADING:
        yield f"{level}: fit of {INDIVIDUAL}", steps.by(level).mean(fit, 1, 1, np.log(0.5))


def features(
    steps: Steps, tallies: dict[str, Tally], group: Ints, usual: float, traced: dict[str, Floats]
) -> Features:
    """`usual` is the training log's share of right answers."""
    sums = {name: look_up(tallies[name], keys, group) for name, keys in steps.situations()}
    ease, finest = _ease(sums, usual), sums.get("item", sums["skill"])
    yield "ease of the step", log_odds(ease)
    yield "student: form", log_odds(form(steps, usual))
    yield from _of_models(steps, traced)
    yield from _of_others(sums, ease, usual)
    yield from _record(steps, ease, finest["lift"] / (finest["answers"] + DOUBT))
    yield from _habits(steps, ease, (finest["form"] + usual) / (finest["answers"] + 1))
    yield from _conduct(steps, sums)
    if "time" in steps.numbers:
        yield from _timing(steps)
    yield from (
        (f"{it}: number", steps.numbers[it]) for it in ("view", "item") if it in steps.numbers
    )
