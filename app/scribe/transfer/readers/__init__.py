"""One reader for each format. A reader turns a file into drafts, and touches no database."""
