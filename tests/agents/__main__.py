"""`make test-agents`: install the agents named in AGENTS, then test them where only loopback exists."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from .drivers import DRIVERS
from .installing import install

# The process namespace also ends whatever an agent leaves running.
ISOLATED = [
    *("unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"),
    *(sys.executable, str(Path(__file__).with_name("loopback.py"))),
]


def main():
    names = os.environ.get("AGENTS", "").split() or list(DRIVERS)
    if unknown := [name for name in names if name not in DRIVERS]:
        sys.exit(f"No such agent: {', '.join(unknown)}. AGENTS takes: {' '.join(DRIVERS)}")
    for name in names:
        packages = DRIVERS[name].packages
        print(f"{name}: {', '.join(f'{each.name} {each.version}' for each in packages)}", flush=True)
        try:
            install(packages)
        except (OSError, subprocess.SubprocessError) as error:
            sys.exit(f"Could not install {name}: {error}")
    command = [sys.executable, "-m", "pytest", "-q", str(Path(__file__).parent), *sys.argv[1:]]
    if shutil.which("unshare") and subprocess.run([*ISOLATED, "true"], capture_output=True).returncode == 0:
        print("Network: loopback only", flush=True)
        command = [*ISOLATED, *command]
    else:
        print("Network: not cut off, because this system gives no network namespace", flush=True)
    return subprocess.run(command, env=os.environ | {"AGENTS": " ".join(names)}).returncode


sys.exit(main())
