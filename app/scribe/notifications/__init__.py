"""The bell, and the mail that users ask for."""
