"""Graded assignments: hand-outs from one master each, and marking with its checks."""
