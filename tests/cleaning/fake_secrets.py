"""Secrets are made at run time, so that no file holds one."""

import base64
import json
import random
import string
import uuid

ALPHANUMERIC = string.ascii_letters + string.digits
HEX = "0123456789abcdef"


def keys(seed):
    """By kind. These are known by their looks, wherever they stand."""
    chance = random.Random(seed)

    def draw(count, alphabet=ALPHANUMERIC):
        return "".join(chance.choices(alphabet, k=count))

    def encoded(value):
        return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")

    return {
        "aws": "AK" + "IA" + draw(16, string.ascii_uppercase + "234567"),
        "base64": base64.b64encode(chance.randbytes(30)).decode(),
        "github": "gh" + "p_" + draw(36),
        "gitlab": "gl" + "pat-" + draw(20),
        "google": "AI" + "za" + draw(35, ALPHANUMERIC + "_-"),
        "hex": draw(32, HEX),
        "hub": "h" + "f_" + draw(34, string.ascii_letters),
        "jwt": ".".join([encoded({"alg": "HS256"}), encoded({"sub": draw(6)}), draw(43)]),
        "model": "s" + "k-proj-" + draw(48),
        "plain": draw(40),
        "slack": "xo" + "xb-" + draw(11, string.digits) + "-" + draw(24),
        "stripe": "s" + "k_live_" + draw(24),
    }


def password(seed):
    chance = random.Random(seed)
    word = "".join(chance.choices(string.ascii_lowercase, k=6)).capitalize()
    return f"{word}{chance.choice('!#$%&*@')}{chance.randrange(10, 99)}x"


def card(seed, separator=" "):
    digits = [4, *random.Random(seed).choices(range(10), k=14)]
    total = sum(digits[1::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[::2])
    number = "".join(map(str, [*digits, -total % 10]))
    return separator.join(number[start : start + 4] for start in range(0, 16, 4))


def account(seed):
    number = "".join(random.Random(seed).choices(string.digits, k=18))
    return f"DE{98 - int(number + '131400') % 97:02}{number}"


def identifier(seed):
    return str(uuid.UUID(int=random.Random(seed).getrandbits(128)))


def private_key(seed):
    body = base64.encodebytes(random.Random(seed).randbytes(120)).decode()
    name = "RSA PRIVATE" + " KEY"
    return f"-----BEGIN {name}-----\n{body}-----END {name}-----"
