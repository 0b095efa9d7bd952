"""The figures that chapters share, and the look of them all."""
