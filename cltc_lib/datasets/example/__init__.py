"""A small model-written example: labelled English, a word list, and Spanish to classify.

The sentences are about food, health, money and sport. No Spanish sentence translates an English
one. They show the workflow and are far easier than real text: measure nothing on them.

``speaker.tsv`` has the class of each unlabelled sentence, for ``cltc example --fill`` alone.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
"""Where the files are."""

FILES = (
    *("english.tsv", "words.tsv", "spanish.tsv", "spanish_labelled.tsv"),
    *("answers.tsv", "audit.tsv", "keywords.tsv"),
)
"""Labelled English, the dictionary, unlabelled Spanish, and other Spanish with labels; then two
filled sheets, of questions and of a random sample, and Spanish keywords for each class."""
