"""Free-form Markdown records."""
