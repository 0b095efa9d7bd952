"""Users' files, as they really are.

There is one module to call for each kind of input: ``corpora``, ``dictionaries`` and ``vectors``.
The others are their steps, from the bottom up:

- ``lines`` turns a file into lines, and ``tables`` turns lines or a workbook into rows of cells.
- For a corpus, ``records`` reads JSON, ``request`` finds the columns, ``documents`` gives each
  document with its label cell, and ``labels`` turns those cells into classes.
- For a dictionary, ``word_lists`` finds the rows, and ``word_columns`` the two sides of a pair.
"""
