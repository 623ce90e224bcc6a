"""Sharing records with people and groups."""
