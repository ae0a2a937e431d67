"""Keeps a title true to its document. Nothing here imports torch."""
