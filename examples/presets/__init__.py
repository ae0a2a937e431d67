"""Sizes and budgets for the recipes."""
