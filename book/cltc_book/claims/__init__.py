"""The papers' claims, and the evidence for each."""
