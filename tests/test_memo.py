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


def test_outside_an_experiment_nothing_is_kept():
    function = memo.shared(2, lasting=True)(doubled)
    assert function(3) == function(3) == 6
    assert len(calls) == 2
