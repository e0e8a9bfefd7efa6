import numpy as np
import pytest

from grader import expect


@pytest.mark.parametrize("value", [[1, 2], np.array([[1], [2]], "f4"), [[1.00001], [2]]])
def test_one_value_per_row_comes_in_any_form(value):
    assert expect.close(value, [1, 2], "the result").shape == (2,)


@pytest.mark.parametrize(
    "value",
    [None, [], 1, [[1, 2]], [1, np.nan], ["1", "2"], [[1], [2, 3]], {}, [1, 2.001]],
    ids=str,
)
def test_misshapen_and_wrong_values_fail(value):
    assert not expect.is_close(value, [1, 2])
    with pytest.raises(expect.Failure):
        expect.close(value, [1, 2], "the result")


def test_values_stay_out_of_the_message():
    with pytest.raises(expect.Failure) as caught:
        expect.close_curve([0, 1, 77], [0, 1, 55], "the trace")
    assert caught.value.message == "The trace is wrong."
    assert caught.value.evidence.expected == "55 at step 3"
    assert caught.value.evidence.curves[0].actual == [0, 1, 77]


def test_one_scale_must_explain_the_whole_gradient():
    at = [np.array([1.0, 2]), np.array([[3.0]])]
    options = {"of": lambda xs: sum((x**2).sum() for x in xs), "at": at, "scales": (1, 0.5)}
    assert expect.gradient(at, **options) == 0.5
    with pytest.raises(expect.Failure, match="array 1 is wrong"):
        expect.gradient([2 * at[0], at[1]], **options)


def test_conventions_are_matched_by_name():
    candidates = {"sum": np.array([4.0]), "mean": np.array([2.0])}
    assert expect.one_of([2], candidates, "the error") == ["mean"]
    with pytest.raises(expect.Failure, match=r"expected: \[4.0\]"):
        expect.one_of([5], candidates, "the error")


@pytest.mark.parametrize(
    "label",
    [
        "0.01",
        "lr=.010.",
        "η 0,01",
        "1e-2",
        "1.0E-02",
        "$10^{-2}$",
        r"$1 \times 10^{-2}$",
        "10⁻²",
        "1/100",
        "1%",
        r"$\frac{1}{100}$",
        r"$\mathdefault{10^{-2}}$",
    ],
)
def test_a_rate_is_read_in_any_notation(label):
    assert pytest.approx(0.01) in expect.numbers_in(label)
    assert pytest.approx(0.1) not in expect.numbers_in(label)


def test_statistical_checks_pass_the_truth_and_fail_near_misses():
    rng = np.random.default_rng(0)
    for _ in range(100):
        expect.proportion(rng.binomial(2000, 0.2), 2000, 0.2, "rate")
        expect.normal(rng.normal(1, 2, 500), 1, 2, "draws")
        expect.mean(rng.uniform(size=500), 0.5, 12**-0.5, "centre")
    for wrong in (
        lambda: expect.proportion(520, 2000, 0.2, "rate"),
        lambda: expect.proportion(1, 2000, 0.0, "rate"),
        lambda: expect.normal(rng.normal(1, 3, 500), 1, 2, "draws"),
        lambda: expect.normal(rng.uniform(-(3**0.5), 3**0.5, 9000), 0, 1, "draws"),
        lambda: expect.mean(rng.uniform(size=500), 0.6, 12**-0.5, "centre"),
    ):
        with pytest.raises(expect.Failure):
            wrong()
