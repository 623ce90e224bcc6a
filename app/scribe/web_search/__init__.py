"""Searching the web through a user's SearXNG."""
