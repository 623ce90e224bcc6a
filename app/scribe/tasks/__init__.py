"""Tasks and their work logs."""
