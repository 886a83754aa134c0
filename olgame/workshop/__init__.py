"""Checking packs, making them, and grading a class."""
