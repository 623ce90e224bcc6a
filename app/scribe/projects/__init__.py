"""Projects, and the repositories that lead to them."""
