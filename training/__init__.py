"""Scripts that fit the numbers shipped in the package, on `train` rows alone."""
