"""Result rows in, figures out."""
