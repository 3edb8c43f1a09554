"""The words for a secret in other languages than English, and the cheap test for them."""

# Those that hold "pass", such as Passwort and mot de passe, are found through that word.
_PLAIN = (
    *("kennwort", "senha", "wachtwoord", "contrasena", "clave", "parola"),
    *("salasana", "haslo", "heslo", "kata sandi"),
)
_PASSWORDS = (
    *("密码", "密碼", "口令", "パスワード", "暗証番号", "비밀번호", "비번", "암호", "парол"),
    *("contraseña", "lösenord", "hasło", "şifre", "jelszó", "mật khẩu", "κωδικός"),
    *("סיסמה", "كلمة المرور", "كلمة السر", "رمز عبور", "पासवर्ड", "รหัสผ่าน"),
)
TOKENS = (
    *("密钥", "密鑰", "秘钥", "金鑰", "令牌", "トークン", "キー", "秘密鍵", "シークレット", "토큰", "키"),
    *("ключ", "токен", "секрет", "schlüssel", "clé"),
)
_ASCII = bytes(range(128))


def _beyond_ascii(text: str) -> str:
    return text.encode(errors="ignore").translate(None, _ASCII).decode().lower()


_TELLTALES = tuple((label, _beyond_ascii(label)) for label in _PASSWORDS + TOKENS)


def possible_in(text: str, lower: str) -> list[str]:
    """Return the labels that `text` may hold. Most texts have few characters beyond ASCII to search."""
    labels = [label for label in _PLAIN if label in lower]
    if not text.isascii():
        rest = _beyond_ascii(text)
        labels += (label for label, telltale in _TELLTALES if telltale in rest)
    return labels
