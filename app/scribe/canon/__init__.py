"""Family canon: ideas that reach every project on a platform, and each project's answer."""
