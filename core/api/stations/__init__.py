"""Series at stations."""
