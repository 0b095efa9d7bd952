"""What the opening page, the README and "Did it replicate?" make of the results."""
