"""Maps of the future."""
