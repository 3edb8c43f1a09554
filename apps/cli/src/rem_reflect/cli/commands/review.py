from .. import terminal
from ..cloud.follow_up import after_verdict
from ..context import Context
from ..refusal import Refused
from ..setup.hook_offer import make_live
from ..verdicts.review_session import Review
from ..verdicts.verdict_text import notes_of, say_if_undeliverable
from .queue.listing import States, selected


def command(status: States = "pending,review") -> None:
    """Go through the queue, one proposal at a time and one key for each verdict.

    Example: `rem-reflect review --status tbd`
    """
    context = Context()
    ids = [each.id for each in selected(context, status, "")]
    if not ids:
        terminal.say("Nothing waits. `rem-reflect run` and `rem-reflect mine` look for more.")
        return
    if not terminal.is_interactive():
        raise Refused("`review` needs a terminal. Without one, use `rem-reflect queue` and `accept ID`.")
    from ..verdicts.review_screen import ReviewApp

    review = Review(context, ids)
    ReviewApp(review).run()
    terminal.say(f"{review.tally() or 'Nothing was decided'}.")
    for proposal in review.decided:
        for note in notes_of(proposal):
            terminal.say(f"{proposal.id}: {note}")
        after_verdict(context, proposal.status)
    if lessons := [each for each in review.decided if each.kind == "lesson" and each.status == "accepted"]:
        say_if_undeliverable(context, lessons[0])
        make_live(context, lessons)
