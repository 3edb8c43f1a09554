import pytest

from rem_reflect.lessons import Signature
from rem_reflect.proposals import Proposal, rank


@pytest.mark.parametrize("detail", [{}, {"merit": 1.0}], ids=["draft", "learned"])
def test_a_cheaper_mistake_ranks_lower_and_an_unknown_cost_loses_nothing(detail):
    words = {"source": "command-fix", "project": "shop", "trigger": "testing", "advice": "Use pnpm."}
    lesson = Proposal(id="L-1", signature=Signature("npm"), created_at=0, detail=detail, **words)
    cheap, middling, costly = (rank(lesson, [1.0], 1.0, cheapness) for cheapness in (1, 0.5, 0))
    assert cheap < middling < costly == rank(lesson, [1.0], 1.0)
