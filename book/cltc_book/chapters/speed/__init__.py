"""The benchmarks of chapter 13 that run in a process of their own, and what measures them.

They start that process and write its input files, so they are here and not in the chapter.
"""
