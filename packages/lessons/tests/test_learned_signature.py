import pytest

from rem_reflect.lessons import Call, Evidence, learned_signature


@pytest.mark.parametrize(
    "quote",
    [
        "Error:\x1b[0m no project is selected",
        "no project is selected /home/me/shop",
        "no project is selected " + "x/y" * 80 + "8080",
        "12:30:01 no project is selected",
    ],
)
def test_the_error_is_the_part_of_the_quote_that_recurs(quote):
    call = Call(1, 0.0, "Bash", "shell", "vault run", "failed", 2, quote)
    cited = [Evidence("codex", "s", "f", 2, "tool", quote, 0.0)]
    signature = learned_signature("Name the project.", "Name the project.", cited, [(call, quote)])
    assert (signature.program, signature.error) == (("vault", "run"), "no project is selected")
