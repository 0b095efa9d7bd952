"""Texts in, labels out: training on a user's own data, prediction, and the model file."""
