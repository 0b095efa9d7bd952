import pytest

from cltc_book.building import parameters, sources
from cltc_lib.errors import InputError

SOURCE = """
# %% tags=["parameters"]
# Languages.
languages = ["es"]  # choices: es,fr,no
# Shares.
fractions = [1.0]  # above: 0; max: 1; paper: 0.1,1
# Samples.
samples = 3  # min: 1; paper: 10
# A switch.
slow = False
# Vectors.
vectors = "auto"  # choices: auto,trained; or: path

# %%
other = 1
"""


@pytest.fixture
def notebook(tmp_path):
    (tmp_path / "n.py").write_text(SOURCE)
    return tmp_path / "n.py"


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("languages", "FR, no", ["fr", "no"]),
        ("languages", '["fr","es"]', ["fr", "es"]),
        ("fractions", "1e-6", [1e-6]),
        ("fractions", 1, [1.0]),
        ("samples", "02", 2),
        ("slow", "false", False),
        ("vectors", ".", "."),
    ],
)
def test_values_take_the_type_of_the_default(notebook, name, given, expected):
    assert repr(parameters.resolve(notebook, {name: given})[name]) == repr(expected)


@pytest.mark.parametrize(
    ("name", "given", "allowed"),
    [
        ("langauges", "fr", "languages, fractions, samples, slow, vectors"),
        ("languages", "fr,xx", "es, fr, no"),
        ("languages", "", "es, fr, no"),
        ("fractions", "0", "above 0, at most 1"),
        ("fractions", "nan", "above 0"),
        ("samples", "2.5", "a whole number"),
        ("slow", "maybe", "true or false"),
        ("vectors", "traind", "auto, trained, or an existing path"),
    ],
)
def test_a_refusal_lists_what_is_allowed(notebook, name, given, allowed):
    with pytest.raises(InputError, match=allowed):
        parameters.resolve(notebook, {name: given})


def test_a_given_value_outranks_the_profile(notebook):
    values = parameters.resolve(notebook, {"samples": 2}, "paper")
    assert (values["samples"], values["fractions"]) == (2, [0.1, 1.0])


@pytest.mark.parametrize("name", sources.notebooks())
def test_every_chapter_explains_its_parameters_and_allows_both_profiles(name):
    declared = parameters.declared(sources.notebook_path(name))
    assert declared or name == "own_documents"  # Its commands are pasted as they stand.
    for parameter in declared.values():
        assert parameter.help
        assert parameter.value("quick") == parameter.default
        assert type(parameter.value("paper")) is type(parameter.default)
