"""Climate indices, the same for the cells of a raster and for stations."""
