"""Text to chunks, terms, vectors and scores."""
