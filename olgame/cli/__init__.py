"""Thin commands and their text reports. Each imports its heavy parts only when it runs."""
