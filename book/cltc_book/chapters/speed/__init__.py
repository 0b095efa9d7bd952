"""The benchmarks of the appendix on speed that run in a process of their own, and what measures them.

They start that process and write its input files, so they are here and not in the chapter.
"""
