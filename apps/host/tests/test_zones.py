import subprocess
import sys

import pytest

OFFSETS = """
from datetime import datetime
from rem_reflect.host import zones
print(*(datetime(2026, month, 1, tzinfo=zones.local()).strftime("%z") for month in (1, 7)))
"""


@pytest.mark.parametrize(("tz", "expected"), [("Europe/Berlin", "+0100 +0200"), ("JST-9", "+0900 +0900")])
def test_the_local_zone_follows_tz(tz, expected):
    done = subprocess.run([sys.executable, "-c", OFFSETS], env={"TZ": tz}, capture_output=True, check=True)
    assert done.stdout.decode().strip() == expected
