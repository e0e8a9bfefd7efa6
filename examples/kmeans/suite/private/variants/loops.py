import numpy as np


def assign(points, centres):
    labels = []
    for point in points:
        distances = [np.linalg.norm(point - centre) for centre in centres]
        labels.append(distances.index(min(distances)))
    return labels


def kmeans(points, centres, steps):
    for step in range(steps):
        labels = assign(points, centres)
        for k in range(len(centres)):
            members = [point for point, label in zip(points, labels) if label == k]
            if members:
                centres[k] = np.mean(members, axis=0)
    return centres
