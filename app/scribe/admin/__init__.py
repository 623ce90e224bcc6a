"""Running an instance: its users, its logs and its database."""
