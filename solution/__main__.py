"""python -m solution NAME --out DIR"""

import importlib
from pathlib import Path

import click

NAMES = ("feedforward", "regression", "logistic", "learning_rates", "supervised")
NEED_DIGITS = ("learning_rates", "supervised")


class Refusal(click.ClickException):
    """One line on standard error, and the exit status of a wrong call."""

    exit_code = 2


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("name", type=click.Choice(NAMES))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder for the figures.",
)
@click.option(
    "--mnist",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Use all of MNIST, from this folder of IDX files, in place of the shipped subset.",
)
@click.option("--download", is_flag=True, help="Use all of MNIST, downloading it once (12 MB).")
@click.option("--seed", default=0, type=click.IntRange(0, 2**32 - 1), show_default=True)
def main(name: str, out: Path, folder: Path | None, download: bool, seed: int) -> None:
    """Run one assignment's experiments: print the results and save the figures."""
    if folder and download:
        raise Refusal("give --mnist or --download, not both")
    if (folder or download) and name not in NEED_DIGITS:
        raise Refusal(f"{name} does not use MNIST: leave out --mnist and --download")

    # Imported here, so that --help and mistakes are answered at once.
    import matplotlib.pyplot as plt
    import numpy as np

    from .experiments import datasets, mnist, output

    experiment = importlib.import_module(f".experiments.{name}", __package__)
    plt.switch_backend("agg")
    np.random.seed(seed)
    try:
        digits = mnist.load(mnist.download() if download else folder) if name in NEED_DIGITS else ()
        out.mkdir(parents=True, exist_ok=True)
        with plt.style.context(output.STYLE):
            experiment.run(out, *digits)
    except datasets.DataError as error:
        raise Refusal(str(error)) from None
    except OSError as error:
        raise Refusal(f"cannot write {error.filename or 'the results'}: {error.strerror}") from None


if __name__ == "__main__":
    main()
