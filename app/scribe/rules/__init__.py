"""Rules, and the cues that say when one is due."""
