import subprocess
import sys

import pytest

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.text.secrets import without_secrets
from tests.cleaning import fake_secrets

VALUES = {
    "key": fake_secrets.keys(0)["plain"],
    "password": fake_secrets.password(0),
    "word": "marma" + "lade",
    "weak": "marma" + "lade7",
    "card": fake_secrets.card(0),
    "dashed": fake_secrets.card(1, "-"),
    "joined": fake_secrets.card(2, ""),
    "account": fake_secrets.account(0),
    "uuid": fake_secrets.identifier(0),
    "private": fake_secrets.private_key(0),
    "digits": 3 * 1609,
}


@pytest.mark.parametrize("kind", fake_secrets.keys(0))
def test_a_key_goes_and_its_sentence_stays(kind):
    for seed in range(50):
        key = fake_secrets.keys(seed)[kind]
        assert without_secrets(f"Why is {key} refused?") == "Why is … refused?"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('The key "{key}" has expired.', "The key has expired."),
        ("I pasted {key}.", "I pasted."),
        ("API_KEY={key} is ignored", "API_KEY= is ignored"),
        ("Authorization: Bearer {key} gives 403", "Authorization: Bearer gives 403"),
        ("密钥{key}无效", "密钥无效"),
        ("My token {uuid} was revoked", "My token was revoked"),
        ("Loading this fails:\n{private}\nWhy?", "Loading this fails:\n\nWhy?"),
        ("My password is {password} and it fails", "My password is … and it fails"),
        ("My password is {word}.", "My password is."),
        ("{password} is my new password", "is my new password"),
        (
            "The wifi key has been changed to {weak} today",
            "The wifi key has been changed to … today",
        ),
        ("Our key has been changed to Oak-Lane-2214 today", "Our key has been changed to … today"),
        ("password: {word}", "password:"),
        ("Password:\n{weak}", "Password:\n"),
        ("DB_PASSWORD={word} is not read", "DB_PASSWORD= is not read"),
        ('{{"password": "{word}"}}', '{"password": }'),
        ("I set the password to {weak}, but no luck", "I set the password to, but no luck"),
        ("The password for the guest network is {weak}", "The password for the guest network is"),
        ("pw {weak} fails. Is {weak} too short?", "pw fails. Is too short?"),
        ("I sign in as admin / {password} and get 403", "I sign in as admin / and get 403"),
        ("Mein Passwort lautet {password} und geht nicht", "Mein Passwort lautet und geht nicht"),
        ("我的密码是{weak}，无法登录", "我的密码是，无法登录"),
        ("My PIN is {digits} and the door stays shut", "My PIN is … and the door stays shut"),
        ("The security code {digits} is refused", "The security code is refused"),
        ("redis://:{password}@cache:6379 hangs", "redis://cache:6379 hangs"),
        ("amqp://app:{word}@queue/jobs hangs", "amqp://queue/jobs hangs"),
        ("curl -u admin:{word} hangs", "curl -u admin: hangs"),
        ("mysql -uroot -p{word} hangs", "mysql -uroot -p hangs"),
        ("{card} 12/29 was declined", "12/29 was declined"),
        ("In 2026 {card} was charged", "In 2026 was charged"),
        ("Paid with {dashed}, twice", "Paid with, twice"),
        ("Refund {joined} today", "Refund today"),
        ("Send it to {account} instead", "Send it to … instead"),
    ],
)
def test_secrets_in_sentences(text, expected):
    assert without_secrets(text.format(**VALUES)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "My password is wrong.",
        "My password is expired, and the new password is not accepted.",
        "Password: required",
        "Forgot password: link is broken",
        "Password reset fails on Windows11 with error 0x80070005",
        "Move password hashing from SHA256 to argon2id",
        "The password must have 12 characters and 2FA",
        'The password field says "Try again"',
        "The password for first.last@example.com cannot be reset",
        "Password reset mail for ticket HELP-20931 never came",
        "The key user_id_2024 is missing from the token in v2.10.1-rc.3",
        "Is the key size 2048 or 4096 in secp256k1?",
        "Pin 13 stays high, and exit code 137 follows",
        "The monkey ate 12345 keys; the tests pass 100% on x86_64",
        "Base64UrlEncoderV2 and Conv2DBackpropInput call getRGBA8888FromNV21",
        "XMLHttpRequestEventTarget has no HTMLIFrameElement",
        "org.example.billing.InvoiceReconciliationCoordinatorFactory throws",
        "/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30 is missing",
        "torch-2.6.0-cp311-cp311-manylinux_2_28_x86_64.whl will not install",
        "api_gateway_timeout_seconds and sk-learn-compatible-models are ignored",
        "Order 4000123456789010 and order 114-3941689-8772232 are late",
        "Parcel 1Z999AA10123456784 for ORD-2026-000184467 is lost",
        "Request 123e4567-e89b-12d3-a456-426614174000 failed at 2026-03-01T10:00:07.123Z",
        "Ports 3000 4000 5000 6000 closed in 2019 2020 2021 2022",
        "It starts with -----BEGIN PRIVATE " + "KEY----- but not with -----END KEY-----",
        "A tensor<16x1x16x1280xf32> is not what pass::Serialize2 gives",
        "Pi is 3.141592653589793 at 20260301100007",
        "See https://example.com:8080/users/@me and git@example.com:team/app.git",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert without_secrets(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "### Password\n\n{weak}\n\n### Version\n\n2",
        "**Password:** {weak}\n\nI typed {weak} twice and am locked out.",
        "<table><tr><td>Password</td><td>{weak}</td></tr></table>",
        "```\npassword={weak}\n```\nIt rejects {weak} every time.",
        "Agent: What is your password?\nCustomer: {weak}",
        "<!-- password: {weak} -->",
    ],
)
def test_a_password_does_not_outlive_its_label(text):
    assert VALUES["weak"] not in Cleaner().clean(text.format(**VALUES))


def test_no_line_of_a_private_key_stays():
    cleaned = Cleaner().clean(VALUES["private"])
    assert not any(line in cleaned for line in VALUES["private"].splitlines()[1:-1])


def test_plain_text_loads_neither_the_library_of_patterns_nor_torch():
    script = (
        "import sys; from fairseq_asada.cleaning import Cleaner\n"
        "Cleaner().clean('My key is not in /usr/lib/x86_64-linux-gnu/InvoiceCoordinator.')\n"
        "assert not {'detect_secrets', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
