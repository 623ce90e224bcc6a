"""Who is calling: users, groups, keys and browser sessions."""
