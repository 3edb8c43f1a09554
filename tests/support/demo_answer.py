"""The demo's answer, for a machine whose home holds the demo's history."""

from contextlib import closing

from rem_reflect.cli.context import Context
from rem_reflect.cli.demo.demo_answer import answer_to
from rem_reflect.host.sources import Home
from rem_reflect.store import dossiers


def demo_answer(machine):
    [printed] = machine.json("learn", "--project", "bookshop", "--print")
    with closing(Context(store=machine.store, home=Home(machine.home)).db) as db:
        return answer_to(dossiers.get(db, printed["id"]))
