"""What Claude is told unasked: the primer and the menus that answer hook events."""
