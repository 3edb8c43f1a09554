"""How long the small commands take, beside a bare interpreter and beside other tools' start."""

from .bench_ingest import offline_prefix
from .timing import Contender, race

ROUNDS = 10
TARGETS = {
    "--version": 5,
    "--help": 20,
    "queue": 15,
    "lessons": 15,
    "memory recall staging": 15,
    "memory remember Staging listens on port 8443": 15,
    "slot list": 15,
    "propose --title Tabs --text Tabs": 15,
}


def measure(machine, peers):
    machine.run("run", "--since", "all")
    program = machine.programs / "rem-reflect"
    contenders = [Contender("Floor: `python -c pass`", [[machine.programs / "python", "-c", "pass"]])]
    for words, target in TARGETS.items():
        contenders.append(Contender(f"`{words}`", [[program, *words.split()]], target=target))
    for name, peer in peers.items():
        contenders.append(Contender(f"`{name} --version`", [[*offline_prefix(), peer, "--version"]]))
    print(f"## Start-up, best of {ROUNDS}\n")
    race(contenders, machine.env, ROUNDS, memory=False)
