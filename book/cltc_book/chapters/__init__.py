"""What one chapter of the book alone needs."""
