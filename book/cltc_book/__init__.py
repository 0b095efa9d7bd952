"""The machinery of the book: building it, its coursework, its claims and its shared figures."""
