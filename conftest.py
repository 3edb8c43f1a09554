from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", max_examples=60, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The folder of real samples that lies beside the checkout, where there is one."""
    folder = Path(__file__).parent.parent / "shared"
    if not (folder / "samples").is_dir():
        pytest.skip("the real samples (../shared) are not on this machine")
    return folder
