"""Pictures as data, and the one raster that draws them."""
