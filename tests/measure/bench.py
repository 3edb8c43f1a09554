"""`make bench`: the installed wheel's speed on a generated history, as ratios from one run. Linux only."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from support.machine import Machine

from . import bench_ingest, bench_search

ROOT = Path(__file__).parents[2]
UV = shutil.which(os.environ.get("UV", "uv"))


def install(folder, requirement):
    subprocess.run([UV, "--quiet", "venv", "--python", sys.executable, folder], check=True)
    flags = ["--compile-bytecode", "--reinstall-package", "rem-reflect", "--python", folder]
    subprocess.run([UV, "--quiet", "pip", "install", *flags, requirement], check=True)
    return folder / "bin"


def install_peer(name, folder):
    if name == "agentsview":
        return install(folder, "agentsview==0.46.1") / "agentsview"
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, "ccusage@20.0.24"], check=True)
    return folder / "node_modules" / ".bin" / "ccusage"


def install_peers(names, scratch):
    peers = {}
    for name in names:
        try:
            peers[name] = install_peer(name, scratch / name)
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"{name} is left out: {error}")
    return peers


def find_generator():
    """The script that writes a large history. Exits with an error if it is not there."""
    named = os.environ.get("REM_REFLECT_SAMPLES")
    if not named or not (generator := Path(named, "tools", "make_history.py")).is_file():
        sys.exit(
            "No history generator: set REM_REFLECT_SAMPLES to the folder that holds tools/make_history.py."
        )
    return generator


def generate(generator, machine, megabytes):
    command = [sys.executable, generator, machine.home, "--megabytes", str(megabytes)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--peers", nargs="*", default=["ccusage"], choices=["ccusage", "agentsview"])
    parser.add_argument("--only", choices=["reading", "search", "hooks", "growth"])
    options = parser.parse_args()
    generator = find_generator()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        machine = Machine(scratch, install(scratch / "venv", ROOT))
        if node := shutil.which("node"):
            machine.env["PATH"] += os.pathsep + os.path.dirname(node)
        generate(generator, machine, options.megabytes)
        if options.only in (None, "reading"):
            bench_ingest.measure(machine, install_peers(options.peers, scratch), options.rounds)
        if options.only in (None, "growth"):
            tenth = Machine(scratch / "tenth", machine.programs)
            generate(generator, tenth, options.megabytes // 10)
            bench_ingest.measure_growth(tenth, machine, options.rounds)
        if options.only in (None, "search"):
            bench_search.measure(machine)
        # Imported late: they load the product, which would add to the peak memory of every child above.
        from . import bench_checks, bench_hooks, bench_patterns

        if options.only in (None, "hooks"):
            bench_hooks.measure(machine)
            bench_checks.measure(machine)
        if options.only in (None, "growth"):
            bench_patterns.measure()


if __name__ == "__main__":
    main()
