def rmse(y, t):
    return ((y - t) ** 2) ** 0.5


def train(w, n):
    return w / 2**n
