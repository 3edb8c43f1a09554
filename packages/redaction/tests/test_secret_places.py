import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.redaction import MASK, redact, redact_json

PASSWORD_FORMS = [
    *("PASS: §", "PASS=§", "pw=§", "login?user=ops&pw=§&next=1"),
    *("creds: ops/§", "log in with ops / §", "the password is\n§", "12\tpassword: |\n13\t  §"),
    *("the password for the test server is § today", "my password was § once", "The password is: §"),
    *("I reset the password to §.", "try § as the admin password", "§ is my password", "pw: §"),
    *("**Password:** §", "**Password**: `§`", "| password | § |", "password (staging): §", "DB_PASSWORD\t§"),
    *("DB_PASSWORD_2=§", "passwordReplica: '§'", "define('DB_PASSWORD', '§');", "Password:\n§\nthanks"),
    *("password: >-\n  §", "the password:\n```\n§\n```", "machine db login ops password §"),
    *('<entry name="password" value="§"/>', "<key>Password</key>\n<string>§</string>"),
    *("| user | password |\n|---|---|\n| ops | § |", "user,password,role\nops,§,admin"),
    *(
        "数据库密码是§，谢谢",
        "パスワードは§です",
        "비밀번호는 §입니다",
        "Пароль от базы: §",
        "Das Passwort lautet §",
    ),
    *("Kennwort: §", "le mot de passe est §", "la contraseña es §", "a senha é §", "hasło: §", "şifre: §"),
    *(
        "sqlcmd -U sa -P § -Q x",
        "ldapadd -x -w '§'",
        "zip -P § a.zip a",
        "7z x -p§ a.7z",
        "sshpass -p § ssh db",
    ),
    *("keytool -storepass §", "openssl rsa -passin pass:§", "smbclient //a/b -U ops%§", "http -a ops:§ db"),
    *("redis-cli -a § ping", "docker login \\\n -p §", "anytool -u ops -p §", "htpasswd -b users ops §"),
    *("echo § | sudo -S ls", "printf '%s' '§' | helm registry login --password-stdin", "sudo -S ls <<< '§'"),
    *("rabbitmqctl add_user ops §", "net user ops § /add", "sqlplus ops/§@db", "ops:§@tcp(db:3306)/shop"),
]
TOKEN_FORMS = [
    *("API_KEY_MAPS=§", "my API key for maps is §", "| token | § |", '<add key="ApiKey" value="§" />'),
    *("密钥：§", "here is the key: §", "GITHUB_TOKEN_CI: §", "use § as the token"),
]
HARMLESS = [
    *("PASS: TestParse2", "PASS: 12 checks", "PASS: parser", "PASS=0", "pw=getpass()", "pw=1200"),
    *("LED_PIN = 13", "the pin is 2024.1", "the API key is missing", "api_key=key_v2", "API key: base64"),
    "wrote the token types (hash: 3f786850e387550fdab836ed7e6dc881)",
    "uses: shop/token-action@3f786850e387550fdab836ed7e6dc881de23001b",
    *("the password is hashed with argon2id", "the password is in config/db2.yaml", "密码错误时请显示提示"),
    *(
        "password reset fixed in 3f78685",
        "the token is base64url",
        "tokens: 12000ms",
        "key: id_ed25519 SHA256:q7Lm2Xv9Rt4Kb8Nw3Zp6Hd",
    ),
    *(
        "docker run -u root -p 8080:80 app",
        "mkdir -p build2/Out",
        "mysql -p shop",
        "echo y | sudo apt install x",
    ),
    *(
        "http://localhost:3000/@fs/app",
        "https://host:8443/users/a@b.example",
        "unzip -p a.zip",
        "ssh -p 2222 db",
    ),
]


@pytest.mark.parametrize("form", PASSWORD_FORMS)
@pytest.mark.parametrize("secret", ["Plum7tree42", "Tr0ub4dor&3", "W!nter2031"])
def test_a_password_goes_and_its_surroundings_stay(form, secret):
    assert redact(form.replace("§", secret)) == form.replace("§", MASK)


@pytest.mark.parametrize("form", TOKEN_FORMS)
def test_a_token_goes_and_its_surroundings_stay(form):
    assert redact(form.replace("§", "q7Lm2Xv9Rt4Kb8Nw3Zp6Hd")) == form.replace("§", MASK)


@pytest.mark.parametrize("secret", ["a1/b2", "p@ss/w0rd", "x#y?z/1", "12/Ab9+c==", "/Ab9c", "a<b>c1"])
def test_a_password_in_an_address_goes_whole(secret):
    assert redact(f"amqp://ops:{secret}@queue:5672/shop") == f"amqp://ops:{MASK}@queue:5672/shop"


@pytest.mark.parametrize("text", HARMLESS)
def test_talk_about_secrets_stays(text):
    assert redact(text) == text


def test_json_is_masked_under_any_label_and_after_a_short_flag():
    def document(secret):
        return {"密码": secret, "DB_PASSWORD_EU": secret, "argv": ["sqlcmd", "-S", "db01", "-P", secret]}

    assert redact_json(document("Plum7tree42")) == document(MASK)


@given(st.lists(st.sampled_from([*PASSWORD_FORMS, *TOKEN_FORMS, *HARMLESS, MASK, *" \n|'"])))
def test_redacting_twice_changes_nothing(pieces):
    once = redact("".join(pieces).replace("§", "Plum7tree42"))
    assert redact(once) == once


@pytest.mark.parametrize(
    ("form", "secret"),
    [
        ('the wifi password is "§"', "plum tree in spring"),
        ("machine db login ops password §", "plumtree"),
        ("DB_PASSWORD_REPLICA=§", "plumtree"),
        ("USER: ops\nPASS: §", "plumtree"),
        ("the PIN is §.", "4821"),
        ("SIM_PIN=§", "4821"),
        ("my API key is §, thanks", "k9x2m4q8"),
        ("API key: §", "abc123"),
        ("the password for the door is §", "84629173"),
        ("API_KEY_MAPS=§", "3f786850e387550fdab836ed7e6dc881"),
        ("use § please", "LTAI" + "q7Lm2Xv9Rt4Kb8Nw3Zp6"),
    ],
)
def test_plainer_secrets_go_where_their_place_is_clear(form, secret):
    assert redact(form.replace("§", secret)) == form.replace("§", MASK)
