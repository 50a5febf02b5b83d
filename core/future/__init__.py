"""Climate models brought to fine, observed grids."""
