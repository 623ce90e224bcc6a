"""Tasks, their work logs and claims, and the milestones that order them into plans."""
