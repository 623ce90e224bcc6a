"""Backing up the whole instance, and restoring it."""
