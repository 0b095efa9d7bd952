"""Metrics, splits and experimental protocols. A protocol returns a row for each run."""
