"""`make bench`: the installed wheel's speed on generated and real histories, as ratios from one run. Linux only."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from support.machine import Machine

from . import bench_ingest, bench_real, bench_search, bench_startup

ROOT = Path(__file__).parents[2]
UV = shutil.which(os.environ.get("UV", "uv"))
PEERS = ["ccusage", "agentsview"]
PARTS = ["reading", "startup", "real", "growth", "search", "hooks", "patterns"]
FIRST_RELEASE = "ffb9e42"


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
    parser.add_argument("--megabytes", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--peers", nargs="*", default=PEERS, choices=PEERS)
    parser.add_argument("--only", nargs="+", default=PARTS, choices=PARTS)
    options = parser.parse_args()
    generator = find_generator()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        machine = Machine(scratch, install(scratch / "venv", ROOT))
        if node := shutil.which("node"):
            machine.env["PATH"] += os.pathsep + os.path.dirname(node)
        parts = set(options.only)
        peers = install_peers(options.peers, scratch) if parts & {"reading", "startup"} else {}
        if parts & {"reading", "startup", "hooks"}:
            generate(generator, machine, options.megabytes)
        if "reading" in parts:
            bench_ingest.measure(machine, peers, options.rounds)
        if "startup" in parts:
            bench_startup.measure(machine, peers)
        if parts & {"growth", "search"}:
            small, large = (Machine(scratch / name, machine.programs) for name in ("small", "large"))
            generate(generator, small, 100)
            generate(generator, large, 1000)
        if "growth" in parts:
            bench_ingest.measure_growth(small, large, rounds=1)
        if "search" in parts:
            bench_search.measure(large)
        # Unpacking raises this process's peak memory, which its children start from.
        if "real" in parts:
            first_release = install(scratch / "first-release", f"git+{ROOT.as_uri()}@{FIRST_RELEASE}")
            samples = generator.parents[1] / "samples"
            bench_real.measure(samples, scratch / "real", machine.programs, first_release, options.rounds)
        # Imported late: they load the product, which would add to the peak memory of every child above.
        from . import bench_checks, bench_hooks, bench_patterns

        if "hooks" in parts:
            bench_hooks.measure(machine)
            bench_checks.measure(machine)
        if "patterns" in parts:
            bench_patterns.measure()


if __name__ == "__main__":
    main()
