"""Texts in, labels out: training on a user's own data, prediction, and the model file.

Start at ``training.train``, which the command and the ``estimator`` both call. After
``checking`` its inputs and ``describing`` them, with ``advice``, it finds ``word_vectors``, fits a
method, lets ``learning`` correct the result by a speaker's ``answers``, and returns a ``trained``
model, which ``storage`` saves and loads.

Given a model, ``listing`` puts its predictions in a table, ``questions`` chooses what to ask a
speaker, ``assessment`` scores it on labelled documents, and ``report`` says how far to trust it,
with ``groups`` and ``examples`` of the ``classified`` documents, whose ``shares`` an ``audit``
corrects once its ``origin`` is checked. They draw on the ``background``: what the text shows
without labels, such as the ``list_check``. ``inputs`` and ``frames`` convert the Python values that
the estimator takes.

Prediction needs only ``storage``, ``trained`` and ``listing``, which must not import scikit-learn
or pandas.
"""
