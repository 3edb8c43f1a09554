"""Run a command in a new Linux network namespace, whose loopback device starts out down."""

import fcntl
import os
import socket
import struct
import subprocess
import sys

SIOCSIFFLAGS, IFF_UP = 0x8914, 0x1

if __name__ == "__main__":
    with socket.socket() as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    child = subprocess.Popen(sys.argv[1:])
    # As the namespace's first process this one inherits every orphan, and agents wait for theirs to be gone.
    while (ended := os.wait())[0] != child.pid:
        pass
    sys.exit(os.waitstatus_to_exitcode(ended[1]))
