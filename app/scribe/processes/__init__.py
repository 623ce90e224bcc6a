"""Routines that a user repeats, and the Claude Code skills that fetch them."""
