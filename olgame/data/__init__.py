"""Learners on real data."""
