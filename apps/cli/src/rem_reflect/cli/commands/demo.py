import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from rem_reflect import recall
from rem_reflect.host.sources import Home
from rem_reflect.store import recall_queries

from ..context import Context
from ..demo import demo_answer, demo_history
from ..learning.answers import take_reply
from ..learning.dossiers import unread_dossiers
from ..learning.learn_text import print_outcome
from ..run.pipeline import run
from ..run.run_text import print_lessons
from ..terminal import say
from ..verdicts import verdict_log


def command() -> None:
    """Show the whole loop on a small made-up history. Your own sessions and store are not touched.

    Example: `rem-reflect demo`
    """
    with TemporaryDirectory(prefix="rem-reflect-demo-") as folder:
        context = Context(store=Path(folder, "store"), home=Home(Path(folder, "home")))
        demo_history.write(context.home.path, time.time())
        with closing(context.db):
            result = run(context, "manual", since=0.0, offline=True)
            assert result is not None, "nobody else knows this store"
            say(("Demo: a made-up history, in a temporary store.", "bold underline"))
            print_lessons(result)
            learned = _show_learning(context, result.proposals[0].project)
            accepted = verdict_log.decide(context, learned[0], "accept").proposal
            block = recall.index(
                recall_queries.lessons(context.db, accepted.project), "rem-reflect lesson ID …", 4000
            )
    say((f"After `rem-reflect accept {accepted.id}`, an agent that starts in this project is told:", "bold"))
    say(block.text, indent=2)
    say()
    say("Now try your own sessions: ", ("rem-reflect run", "bold"), ", then ", ("rem-reflect learn", "bold"))


def _show_learning(context: Context, project: str) -> list[str]:
    """The ids of the lessons in the shipped answer, which is checked and queued as a model's would be."""
    say(("`rem-reflect learn` has a model read the whole history, and finds more.", "bold underline"))
    say("No model was called here: this answer ships with the demo. Its quotes are checked like any other's.")
    say()
    [dossier] = unread_dossiers(context, project)
    outcome = take_reply(context, dossier, demo_answer.answer_to(dossier)).unwrap()
    print_outcome(outcome, outcome.project)
    return [lesson.proposal.id for lesson in outcome.lessons]
