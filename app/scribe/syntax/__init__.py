"""Source code as definitions that can be found, fingerprinted and compared. It stores nothing."""
