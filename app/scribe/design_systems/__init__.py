"""Design systems: guidance and tokens, inherited, exchanged as files, and checked against code."""
