import pytest

from rem_reflect import proposals


def test_every_name_loads_and_no_other():
    assert all(hasattr(proposals, name) for name in [*proposals.__all__, *proposals._ON_FIRST_USE])
    with pytest.raises(AttributeError, match="nothing"):
        _ = proposals.nothing
