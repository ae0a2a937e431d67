"""Prepared folders, vocabularies and batches."""
