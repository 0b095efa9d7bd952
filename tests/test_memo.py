import numpy as np
import pytest

from cltc_lib import memo

calls = []


def doubled(value):
    calls.append(value)
    return 2 * value


@pytest.fixture(autouse=True)
def no_calls_yet():
    calls.clear()


@pytest.mark.parametrize(("lasting", "made"), [(False, 2), (True, 1)])
def test_a_result_serves_its_experiment_and_only_a_lasting_one_the_next(lasting, made):
    function = memo.shared(2, lasting)(doubled)
    for experiment in "first", "second":
        with memo.sharing(experiment):
            assert function(3) == function(3) == 6
        memo.forget()
    assert len(calls) == made


def test_outside_an_experiment_nothing_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("CLTC_CHECKPOINTS", str(tmp_path))
    for function in memo.shared(2, lasting=True)(doubled), memo.on_disk(doubled):
        assert function(3) == function(3) == 6
    assert len(calls) == 4
    assert not list(tmp_path.iterdir())


def test_results_on_disk_are_filed_by_the_contents_of_the_arguments(tmp_path, monkeypatch):
    monkeypatch.setenv("CLTC_CHECKPOINTS", str(tmp_path))
    for experiment, values in ("a", [1, 2]), ("b", [1, 2]), ("b", [1, 3]):
        with memo.sharing(experiment):
            assert memo.on_disk(doubled)(np.array(values)).tolist() == [2 * x for x in values]
    assert len(calls) == 2
