"""`search` beside a bare interpreter."""

import subprocess
import time

from .timing import Contender, race

ROUNDS = 5
QUERIES = ("test", "no such file or directory", "nowhere to be found zanzibar")


def measure(machine):
    program = machine.programs / "rem-reflect"
    search = [program, "search", "--all-projects"]
    subprocess.run([program, "collect"], env=machine.env, check=True, stdout=subprocess.DEVNULL)
    start = time.perf_counter()
    subprocess.run([*search, "first"], env=machine.env, check=True, stdout=subprocess.DEVNULL)
    print("## Search, on 1000 MB\n")
    print(f"The first search, which builds the index, took {time.perf_counter() - start:.1f} s.\n")

    def forget_the_last_look():
        machine.rows("DELETE FROM notes WHERE name = 'collected for search'")

    contenders = [
        Contender("Bare Python", [[machine.programs / "python", "-c", "pass"]]),
        Contender("search, reading transcripts first", [[*search, "test"]], forget_the_last_look, target=20),
        *(Contender(f"search {query}", [[*search, query]], target=20) for query in QUERIES),
    ]
    race(contenders, machine.env, ROUNDS, memory=False)
