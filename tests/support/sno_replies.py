"""The items of a reply from Sno, valid unless a test changes them."""

SCENARIO = {"task_type": "testing", "trigger": "running the tests", "tools": ["Bash"]}
ADVICE = "Run `pnpm vitest run`, since npm has no test script here."


def judgment(number):
    return f"019b0000-0000-7000-8000-{number:012}"


def cite(quote="Missing script", start=4, end=None, trace="s1.v1"):
    return {"trace_id": trace, "line_start": start, "line_end": end or start, "quote": quote}


def page(number=1, fault="EXECUTION_LAPSE", **changes):
    fields = {"page_id": "p1", "summary": "Wrong runner", "class": fault, "citations": [cite()]}
    return {"judgment_id": judgment(number), "page": fields | changes}


def lesson(number=2, verified=False, **changes):
    fields = {
        "lesson_id": "L-p1",
        "page_id": "p1",
        "listed": True,
        "verification": {"accepted": verified},
        "applies_to": "project:example.com/acme/shop",
        "situation": SCENARIO,
        "advice": ADVICE,
        "evidence": [cite()],
    }
    return {"judgment_id": judgment(number), "lesson": fields | changes}


def proposal(target, number=3, **changes):
    fields = {
        "kind": "patch",
        "region": "reminders",
        "target": str(target),
        "line": "Use pnpm for the tests.",
        "purpose": {"summary": "A step was skipped", "page_ids": ["p1"]},
        "scenario": SCENARIO,
    }
    return {"judgment_id": judgment(number), "proposal": fields | changes}


def reading(effect="harmful", trace="s1.v1", **changes):
    return {"trace_id": trace, "lesson_id": "L-p1", "followed": "yes", "effect": effect} | changes


def half(**lists):
    return {
        "harness": "claude-code",
        "pages": [],
        "lessons": [],
        "proposals": [],
        "read_judgments": [],
    } | lists
