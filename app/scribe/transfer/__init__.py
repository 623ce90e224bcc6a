"""Importing what users already have, and exporting what they own."""
