"""Time and memory, each beside a peer or a lower bound that is measured in the same run."""
