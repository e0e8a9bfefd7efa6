import matplotlib.pyplot as plt
import numpy as np
import pytest


@pytest.fixture(autouse=True)
def seeded_and_headless():
    plt.switch_backend("agg")
    np.random.seed(0)
    yield
    plt.close("all")
