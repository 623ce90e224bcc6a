"""The shape ledger: every definition in a repository, and which snippet, if any, accounts for it."""
