def rmse(y, t):
    """The error."""
    raise NotImplementedError("rmse")


def train(w, n):
    raise NotImplementedError("train")


class Model:
    def fit(self, n):
        raise NotImplementedError("Model.fit")
