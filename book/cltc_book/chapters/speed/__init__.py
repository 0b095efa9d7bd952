"""The inputs, the rivals and the stopwatch of the appendix on speed."""
