"""Stored settings of users and of the instance."""
