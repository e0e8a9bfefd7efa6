import pytest

from grader.model.errors import Unconfined
from grader.runner import Runner
from tests import tiny


@pytest.fixture(scope="package", params=["landlock", "user"])
def confined(request):
    tiny.require(request.param)
    try:
        with Runner(tiny.assignment(), request.param, [tiny.RUBRIC]) as runner:
            yield runner
    except Unconfined as error:
        if "other users cannot enter" not in str(error):
            raise
        pytest.skip(str(error))
