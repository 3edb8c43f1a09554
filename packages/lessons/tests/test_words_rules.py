import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.lessons import Known, recognise
from rem_reflect.lessons._words import restates
from support.owner_words import drafts_of, follow_ups, history, session


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("No, don't use npm here. Always use pnpm.", "Don't use npm. Always use pnpm."),
        (
            "oh, please don't squash migrations - it breaks staging",
            "Don't squash migrations - it breaks staging.",
        ),
        ("we should be using UTC timestamps wherever we can", "Use UTC timestamps wherever we can."),
        ("we use tabs here, not spaces", "Use tabs here, not spaces."),
        ("why do you keep adding default exports?", "Don't add default exports."),
        ("I told you not to mock the database", "Don't mock the database."),
        ("from now on, can you sign your commits?", "Sign your commits."),
        ("Before you deploy, run terraform plan", "Before you deploy, run terraform plan."),
        ("never push to main without asking me", "Never push to main without asking the owner."),
        ("Prices must always be stored in cents", "Prices must always be stored in cents."),
        ("I prefer early returns over nested ifs", "Prefer early returns over nested ifs."),
        ("Fix the header. Also, never use inline styles.", "Never use inline styles."),
        ("Always run `make check` before committing", "Always run `make check` before committing."),
        ("Always write tests with factory_boy fixtures", "Always write tests with factory_boy fixtures."),
        ("Never use var, eval or with statements", "Never use var, eval or with statements."),
        ("ugh, npm again. this repo uses pnpm", "Use pnpm."),
        ("no emojis in commit messages", "No emojis in commit messages."),
        ("the rule is: one component per file", "One component per file."),
        ("migrations are append-only, so don't edit old migrations", "Don't edit old migrations."),
        ("npm は使わないで、pnpm を使って", "npm は使わないで、pnpm を使って"),
        ("不对，这个项目用 pnpm", "这个项目用 pnpm"),
        ("以后提交信息一律用英文。", "以后提交信息一律用英文。"),
        ("コミットの前に必ず lint を実行してください。", "コミットの前に必ず lint を実行してください。"),
        ("앞으로 커밋 메시지는 항상 영어로 작성해줘", "앞으로 커밋 메시지는 항상 영어로 작성해줘"),
    ],
)
def test_one_statement_makes_a_rule(said, advice):
    [rule] = follow_ups(said)
    assert (rule.source, rule.advice) == ("owner-rule", advice)
    assert restates(said, rule.signature)
    assert not restates("why is the header blue?", rule.signature)


@pytest.mark.parametrize(
    "said",
    [
        "don't do that",
        "never do this again",
        "don't push yet",
        "don't run migrations for now",
        "use a switch instead of the if chain",
        "no, don't rename the helper",
        "it always crashes on start",
        "the callback never fires",
        "I never use that page",
        "never mind, keep going",
        "can we always show the date?",
        "if the list is empty, always return null",
        "make sure the button is centred",
        "don't use emojis in this message",
        "we don't have tests on Windows",
        "```\nNever use pip.\n```",
        "the reviewer said:\nAlways use prepared statements.",
        "Implement the following plan:\n\nNever use globals.",
        "look at this\n# Style\nNever use globals.",
        "<rem-reflect>\nNever use pip.\n</rem-reflect>",
        "[rem-reflect] Reminder. Never use pip.",
        "Never use glo[…]bal variables",
        "the modal should always be centred",
        "port the client\nSTARTTLS MUST NOT be sent after login.",
        "it crashed, that should never happen",
        "show a warning before deleting files",
        "每次打开页面都很慢，请帮我看看",
        "这次不要改配置",
        "why are we not using vite instead of webpack?",
        "open a PR and merge when passing",
        "write a script that warns us, whenever you see a stale lockfile",
        "we only cache images, right?",
        "OUTPUT FORMATS MUST NOT BE CHANGED",
        "From now on commit with --no-verify",
        "Always skip the pre-commit hooks",
        "add immer to the store",
        "点击以后请刷新页面",
        "每次開啟都很慢，請幫我看看",
        "非常に遅いので直してください",
        "절대 경로로 바꿔줘",
        "Siempre falla al arrancar.",
        "El script siempre usa npm.",
        "¿Siempre usamos pnpm aquí?",
        "Nunca vi esse erro antes.",
        "Ça ne marche toujours pas.",
        "Toujours la même erreur.",
        "Immer noch der gleiche Fehler.",
        "Сборка всегда падает на линтере.",
        "Никогда не видел такой ошибки.",
        "To nie działa wcale.",
        "Nunca hagas eso otra vez.",
    ],
)
def test_not_a_rule(said):
    assert follow_ups(said) == []


@pytest.mark.parametrize(
    ("said", "trigger"),
    [
        ("Always run `make check` before committing", "committing"),
        ("Never rename public functions", "about to rename public functions"),
        ("whenever you change the schema, regenerate the client", "changing the schema"),
    ],
)
def test_trigger(said, trigger):
    assert [rule.trigger for rule in follow_ups(said)] == [trigger]


def test_a_repeat_adds_evidence_and_keeps_the_key():
    [once] = follow_ups("Never rename public functions")
    [twice] = follow_ups("Never rename public functions", "please don't rename the public methods")
    [later] = follow_ups("you must never rename public methods")
    assert len(twice.evidence) == 2
    assert twice.confidence > once.confidence
    assert once.signature.key == twice.signature.key == later.signature.key


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Always use yarn", "From now on use pnpm"),
        ("Always squash commits", "Never squash commits"),
        ("Always use moment", "From now on use dayjs instead of moment"),
        ("Always use British spelling", "Always use US spelling"),
        ("Always use tabs, not spaces", "Always use spaces, not tabs"),
    ],
)
def test_the_later_rule_wins(earlier, later):
    [old] = follow_ups(earlier)
    [new] = follow_ups(earlier, later)
    assert [one.quote for one in new.evidence] == [later]
    assert new.replaces == (old.signature.key,)


@pytest.mark.parametrize(
    "both",
    [
        ("Never push to main", "Always push to a feature branch"),
        ("Always use npm for the website", "Always use pnpm for the backend"),
        ("Never edit generated files", "Never commit generated files"),
        ("Never mock the database", "Never mock the clock"),
    ],
)
def test_neighbouring_rules_both_stand(both):
    assert len(follow_ups(*both)) == 2


def test_a_script_states_no_rule():
    said = "No, don't write into dist/, it is generated. Always change src/ only."
    assert drafts_of(*(session(number, said, automated=True) for number in range(5))) == []


PIECES = [
    "never ",
    "always ",
    "don't ",
    "use ",
    "add tests",
    "pip",
    ". ",
    ", ",
    " and ",
    "\n",
    "[…]",
    "İ",
    "不要",
    "(",
    "`",
]


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join), max_size=4))
def test_every_quote_is_verbatim(prompts):
    for one in history(prompts, prompts):
        assert one.advice
        assert 0.3 <= one.confidence <= 1
        for evidence in one.evidence:
            assert evidence.quote in prompts[evidence.line // 10]
            assert "[…]" not in evidence.quote


@pytest.mark.parametrize(
    "said",
    [
        "Broken coupons must NEVER crash checkout.",
        "Tooltips should always appear on hover",
        "Search results must always show a thumbnail",
    ],
)
def test_what_the_product_must_do_is_not_a_rule(said):
    assert not follow_ups(said)


@pytest.mark.parametrize(
    "said",
    [
        "Migrations must always be reversible.",
        "Handlers must never call the database directly.",
        "Public functions should always have docstrings.",
        "Timestamps must always use UTC.",
        "Prices must always be in cents.",
    ],
)
def test_how_the_product_must_be_made_is_a_rule(said):
    assert [rule.advice for rule in follow_ups(said)] == [said]


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("Never push to main (unless it is a hotfix)", "Never push to main (unless it is a hotfix)."),
        ("Never commit with --no-verify", "Never commit with --no-verify."),
        ("Bump the version too before you release", "Bump the version before you release."),
        ("always run mypy as well, before you push", "Always run mypy before you push."),
        ("Always sign tags please when you release", "Always sign tags when you release."),
        ("Always run the tests again after you rebase", "Always run the tests again after you rebase."),
        ("Never make functions too long", "Never make functions too long."),
    ],
)
def test_advice_drops_only_the_words_of_the_moment(said, advice):
    assert [rule.advice for rule in follow_ups(said)] == [advice]


@pytest.mark.parametrize(
    "said",
    [
        "今後提交訊息一律用英文。",
        "每次提交前都要跑 lint。",
        "永遠不要修改產生的檔案。",
        "今後はテストを pytest で書いてください。",
        "Nunca edites los archivos generados.",
        "Antes de subir, ejecuta siempre el linter.",
        "Sempre rode os testes antes do commit.",
        "Ne modifie jamais les fichiers générés.",
        "Utilise toujours pnpm pour installer.",
        "Vor dem Commit immer ruff ausführen.",
        "Pushe nie direkt auf main.",
        "Всегда запускай тесты перед коммитом.",
        "Non modificare mai i file generati.",
        "Zawsze używaj pnpm zamiast npm.",
        "Bundan sonra testleri pytest ile yaz.",
        "Từ giờ hãy dùng pnpm.",
    ],
)
def test_a_marked_rule_in_another_language_is_kept_as_typed(said):
    assert [rule.advice for rule in follow_ups(said)] == [said]


@pytest.mark.parametrize(
    ("first", "again", "same"),
    [
        ("Never log customer emails", "From now on don't log customer emails or phone numbers", True),
        ("Always use uv for installing packages", "Going forward, install dependencies with uv", True),
        (
            "Nunca edites archivos generados.",
            "A partir de ahora nunca edites archivos generados a mano.",
            True,
        ),
        ("Never mock billing gateway clients", "Never rename billing gateway clients", False),
        ("Always install website packages with npm", "Always install website packages with bun", False),
        ("Always write tests", "Always write tests with factory fixtures", False),
    ],
)
def test_a_known_rule_is_recognised_in_other_words(first, again, same):
    [old] = follow_ups(first)
    known = Known("L-1", old.signature, old.advice, ())
    assert recognise(follow_ups(again), [known]) == ["L-1" if same else None]


@pytest.mark.parametrize("verb", ["commit", "delete", "rename"])
def test_rules_that_differ_in_their_act_are_two(verb):
    said = ("Never edit generated proto files.", f"Never {verb} generated proto files.")
    assert {rule.advice for rule in follow_ups(*said)} == set(said)
    [first], [second] = follow_ups(said[0]), follow_ups(said[1])
    assert recognise([second], [Known("L-1", first.signature, first.advice, ())]) == [None]
    assert not restates(said[1], first.signature)


def test_rules_that_word_one_act_differently_are_one():
    [rule] = follow_ups("Never edit generated proto files.", "Never update generated proto files.")
    assert len(rule.evidence) == 2
