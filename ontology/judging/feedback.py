"""What a student is told about a verdict. It keeps the answer back."""

from ontology.spec import Triple
from ontology.verdicts import Judgement, Verdict


def feedback(link: Triple, judgement: Judgement) -> str:
    """A plain sentence on the verdict, in the student's words."""
    sentence = _sentence(link, judgement)
    if judgement.verdict.is_right or not any(item.verdict.is_right for item in judgement.items):
        return sentence
    return f"Part of your list is right, but not all of it. Draw a link for each item. {sentence}"


def _sentence(link: Triple, judgement: Judgement) -> str:
    ends = f"“{link.source}” and “{link.target}”"
    match judgement.verdict:
        case Verdict.CORRECT:
            return "That's right."
        case Verdict.IMPLIED:
            return "True: it follows from other links. There may be a more direct one to draw."
        case Verdict.REWORDED if not link.relation:
            return f"{ends} are connected. Say how, and the link can be checked."
        case Verdict.REWORDED:
            return f"{ends} are connected, but the tutor can't check this wording."
        case Verdict.REVERSED:
            return "Read it aloud along the arrow. Does it say what you mean?"
        case Verdict.CONTRADICTED:
            return f"{ends} are connected, but the course says otherwise. Check your linking words."
        case Verdict.WRONG_RELATION:
            return f"{ends} are connected, but not in this way."
        case Verdict.MISCONCEPTION:
            known = judgement.misconception
            return (known and known.feedback) or "Many people think so, but it isn't the case."
    if judgement.mix_up:
        return "Look again: two similar ideas are easily mixed up here. This link isn't marked."
    strangers = [
        f"“{label}”"
        for label, found in ((link.source, judgement.source), (link.target, judgement.target))
        if found is None
    ]
    if not strangers:
        return f"The tutor found no link between {ends} in the course, so this one isn't marked."
    return f"The tutor didn't find {' or '.join(strangers)} in the course, so this isn't marked."


def read_as(link: Triple, judgement: Judgement) -> str:
    """The link in the course's terms, if it had to be translated; otherwise empty.

    A denial keeps the student's phrase, since the course's would give the answer away.
    """
    claims = judgement.claims
    if [(claim.words, claim.negated) for claim in claims] == [(link, False)]:
        return ""
    return "; ".join(
        str(Triple(claim.ends[0], link.relation, claim.ends[1]) if claim.negated else claim)
        for claim in claims
    )
