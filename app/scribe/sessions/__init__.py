"""Which Claude session a call comes from."""
