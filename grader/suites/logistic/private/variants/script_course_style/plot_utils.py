"""Model-written sample.

A helper module that draws nothing when run alone.
"""
import matplotlib.pyplot as plt


def draw_step(w_old, w_new):
    plt.plot([w_old[0], w_new[0]], [w_old[1], w_new[1]], "b-", linewidth=0.5)


def name_axes(title):
    plt.title(title)
    plt.xlabel("Epoch")
    plt.ylabel("Negative log likelihood")
