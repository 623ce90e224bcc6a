"""Code worth reusing: where it lives, and whether the stored copy is still true."""
