"""Finds the author's own words in a document. Nothing here imports torch."""

from fairseq_asada.cleaning.cleaner import Cleaner, redacted

__all__ = ["Cleaner", "redacted"]
