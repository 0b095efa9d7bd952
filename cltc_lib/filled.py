"""The columns of the tool's sheets."""

QUESTION_COLUMNS = ["id", "text", "label"]
SEVERAL_LABELS = "Join several labels with | and write none for no label"
"""A last heading, over empty cells, on the questions of a multi-label model."""
WORD_COLUMNS = ["word", "translation", "class", "example"]
PREDICTION_COLUMNS = ["id", "label", "score", "known_words", "note"]
EXPLANATION_COLUMNS = ["id", "label", "score", "word", "weight", "translations", "note"]
COUNT_COLUMNS = ["group", "documents", "class", "count", "share", "estimate", "low", "high"]
EXTENSION_COLUMNS = ["source", "target", "weight"]
