"""Model-written sample.

Batch descent under a name that suggests the stochastic one. Plain lists, a main guard, several
prints per iteration, 501 errors recorded before the step. One plot call draws all five curves and
the legend comes afterwards. The figure is saved, then cleared.
"""
import matplotlib.pyplot as plt

import stuff

if __name__ == "__main__":
    curves = []
    for rate in stuff.rates:
        w = [0.1, 0, 0]
        curves.append([])
        for it in range(501):
            curves[-1].append(stuff.error(w))
            misses = [stuff.prob(w, r) - r[3] for r in stuff.rows]
            for j in range(3):
                w[j] -= rate * sum(d * r[j] for d, r in zip(misses, stuff.rows)) / 200
            print("=" * 70)
            print("rate", rate, "iteration", it, "w", w)
            print("first misses", misses[:20])
    plt.plot(list(zip(*curves)))
    plt.legend(["step .5", "step .3", "step .1", "step .05", "step .01"])
    plt.savefig("out.png")
    plt.clf()
