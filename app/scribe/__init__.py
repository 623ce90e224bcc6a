"""Self-hosted memory for Claude Code."""
