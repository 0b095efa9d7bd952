"""What several chapters share.

A helper that one chapter alone needs stands in that chapter. The few exceptions say why.
"""
