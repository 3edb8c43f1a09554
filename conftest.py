import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", max_examples=60, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The folder that REM_REFLECT_SAMPLES names. Its `samples/` holds real transcripts, too large to commit."""
    named = os.environ.get("REM_REFLECT_SAMPLES")
    if not named:
        pytest.skip("needs real transcripts: set REM_REFLECT_SAMPLES to the folder that holds samples/")
    if not Path(named, "samples").is_dir():
        pytest.fail(f"REM_REFLECT_SAMPLES is {named}, which holds no samples/ folder", pytrace=False)
    return Path(named).resolve()
