"""Takes keys, tokens, passwords and card numbers out of text."""

from fairseq_asada.text.secrets.removal import without_secrets, without_secrets_of

__all__ = ["without_secrets", "without_secrets_of"]
