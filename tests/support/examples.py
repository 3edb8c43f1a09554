"""How many examples the heaviest property tests and simulations try."""

import os


def examples(full):
    """`full` when REM_REFLECT_ALL_EXAMPLES is set, as it is in CI; otherwise a quarter of it."""
    return full if os.environ.get("REM_REFLECT_ALL_EXAMPLES") else full // 4
