import pytest

from rem_reflect import reminders


def test_every_name_loads_and_no_other():
    assert all(hasattr(reminders, name) for name in [*reminders.__all__, *reminders._ON_FIRST_USE])
    with pytest.raises(AttributeError, match="nothing"):
        _ = reminders.nothing
