import subprocess
import sys

import matplotlib.pyplot as plt
import pytest
from click.testing import CliRunner

from solution.__main__ import NAMES, main
from solution.experiments import datasets, feedforward, output, regression, supervised

RESULTS = {
    "feedforward": ("4 Gaussians, ReLU", {"data", "regions", "errors"}),
    "regression": ("5.09901951", {"fits", "traces"}),
    "logistic": ("0.230146", {"batch", "stochastic", "oscillation"}),
    "learning_rates": ("0.302077", {"linear_fit", "linear_rates", "digits", "softmax_rates"}),
    "supervised": ("61,706", {"curve", "region", "networks", "mistakes"}),
}


@pytest.mark.parametrize("name", NAMES)
def test_an_experiment_prints_results_and_saves_figures(name, tmp_path, monkeypatch):
    monkeypatch.setattr(feedforward, "STEPS", 20)
    monkeypatch.setattr(regression, "EPOCHS", 20)
    monkeypatch.setattr(supervised, "EPOCHS", 1)
    monkeypatch.setitem(output.STYLE, "savefig.dpi", 30)
    result = CliRunner().invoke(main, [name, "--out", str(tmp_path / "new/folder")])
    assert result.exit_code == 0, result.output
    text, figures = RESULTS[name]
    assert text in result.stdout
    assert {path.stem for path in tmp_path.glob("new/folder/*.png")} == figures
    assert all(plt.imread(path)[..., :3].std() > 0.02 for path in tmp_path.glob("new/folder/*"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("supervised --out out --mnist nowhere", "train-images-idx3-ubyte is missing"),
        ("logistic --out out --mnist nowhere", "does not use MNIST"),
        ("logistic --out file/out", "cannot write"),
    ],
)
def test_a_wrong_call_gets_one_line(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    result = CliRunner().invoke(main, arguments)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in line


def test_graded_modules_import_under_any_name_without_the_experiments(tmp_path):
    (tmp_path / "copy_of_it").symlink_to(datasets.TEMPLATES.parent / "solution")
    code = f"import sys; from copy_of_it import {', '.join(NAMES)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert "copy_of_it.nn.network" in loaded
    assert not {"solution", "grader", "copy_of_it.experiments"} & set(loaded)
