"""Running the chapters and building the book: the only importer of Jupyter tools."""
