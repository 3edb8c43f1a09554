"""Where the judging of one finding is_unrefuted, and what to ask next.

Only answers that were understood enter a case, so an outage decides nothing and the case resumes where it was.
"""

from msgspec import Struct
from msgspec.structs import replace

ANGLES = ("smallest", "cause", "clearest")
VOTERS = ("support", "harm", "novelty")


class Rule(Struct, frozen=True):
    when: str
    text: str


class Vote(Struct, frozen=True):
    keep: bool
    reason: str


class Draft(Struct, frozen=True):
    angle: str
    rule: Rule | None
    """None where the drafter saw no rule, or gave the words of an earlier draft."""
    votes: tuple[Vote, ...] = ()

    @property
    def is_unrefuted(self) -> bool:
        return self.rule is not None and all(vote.keep for vote in self.votes)

    @property
    def votes_due(self) -> int:
        return len(VOTERS) - len(self.votes) if self.is_unrefuted else 0


class Case(Struct, frozen=True):
    drafts: tuple[Draft, ...] = ()


class Ask(Struct, frozen=True):
    role: str
    """One of `ANGLES` when asking for a draft; one of `VOTERS` when asking for a vote on `rule`."""
    rule: Rule | None = None


def next_ask(case: Case) -> Ask | None:
    """The next draft or vote to ask for, or None once the case is decided."""
    if len(case.drafts) < len(ANGLES):
        return Ask(ANGLES[len(case.drafts)])
    return next((Ask(VOTERS[len(draft.votes)], draft.rule) for draft in case.drafts if draft.votes_due), None)


def calls_left(case: Case) -> int:
    """The most model calls that deciding the case can still take."""
    undrafted = len(ANGLES) - len(case.drafts)
    return undrafted * (1 + len(VOTERS)) + sum(draft.votes_due for draft in case.drafts)


def with_draft(case: Case, rule: Rule | None) -> Case:
    # The same words would otherwise get a second chance with the voters.
    said = {draft.rule.text.casefold() for draft in case.drafts if draft.rule}
    fresh = rule if rule and rule.text.casefold() not in said else None
    return Case((*case.drafts, Draft(ANGLES[len(case.drafts)], fresh)))


def with_vote(case: Case, vote: Vote) -> Case:
    """The case with the vote added to the draft that `next_ask` asked about."""
    voted = next(draft for draft in case.drafts if draft.votes_due)
    return Case(tuple(replace(d, votes=(*d.votes, vote)) if d is voted else d for d in case.drafts))


def survivors(case: Case) -> list[Rule]:
    """The rules that every voter kept. The shortest is first, since every later session pays for its words."""
    kept = [draft.rule for draft in case.drafts if draft.rule and draft.is_unrefuted and not draft.votes_due]
    return sorted(kept, key=lambda rule: len(rule.when) + len(rule.text))
