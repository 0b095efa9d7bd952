"""The numbers that the papers report."""
