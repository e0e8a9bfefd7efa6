"""Model-written sample.

An exported notebook: star imports, a seed, cells that train for minutes or read a missing file
between the definitions, a function defined twice and methods attached in a later cell. Weights
(in, out) with the bias in the first row, which setWeights and initWeights zero; mean gradient but
summed error, recorded after the step; epsilon 1e-12; corrupted labels redrawn from all classes;
Gaussian centres from a table; marker-only lines, shown.
"""
# In[1]:
from numpy import *
import matplotlib.pyplot as plt

random.seed(0)
CENTRES = array([[-3, -3], [3, 3], [-3, 3], [3, -3], [0, 0], [0, 5.5], [0, -5.5]])


# In[2]:
def generateData(numExamples, distributionShape, numClasses=2, numOutputs=1, noise=0.0):
    y = arange(numExamples) % numClasses
    if distributionShape == 'g':
        P = CENTRES[y] + random.normal(size=(numExamples, 2)) * 0.7
    else:
        r = (y + 0.3 + 0.5 * random.rand(numExamples)) * 6 / numClasses
        a = random.rand(numExamples) * 2 * pi
        P = c_[r * cos(a), r * sin(a)]
    redo = random.rand(numExamples) < noise
    y[redo] = random.randint(0, numClasses, redo.sum())
    return random.permutation(c_[P, y] if numOutputs == 1 else c_[P, eye(numOutputs)[y]])


def plotData(X):
    T = c_[1 - X[:, 2], X[:, 2]] if X.shape[1] == 3 else X[:, 2:]
    for k in range(T.shape[1]):
        plt.plot(X[T[:, k] == 1, 0], X[T[:, k] == 1, 1], 'bgrcmyk'[k] + '.')
    plt.title('my data')
    plt.show()


plotData(generateData(200, 'c'))


# In[3]:
def squash(z):
    return 1 / (1 + exp(-z))


# In[4]:
def squash(z):
    # the first one overflowed
    return 1 / (1 + exp(-clip(z, -500, 500)))


def layers(Ws, x, how):
    H = [insert(x, 0, 1, axis=1)]
    for W in Ws[:-1]:
        z = dot(H[-1], W)
        H.append(insert({'l': z, 's': squash(z), 'r': maximum(z, 0)}[how[0].lower()], 0, 1, axis=1))
    z = dot(H[-1], Ws[-1])
    if z.shape[1] == 1:
        return H, squash(z)
    return H, exp(z - logaddexp.reduce(z, axis=1, keepdims=True))


def update(Ws, X, how, alpha):
    n = len(Ws[0]) - 1
    H, y = layers(Ws, X[:, :n], how)
    d = y - X[:, n:]
    for W, h in list(zip(Ws, H))[::-1]:
        grad = einsum('ni,nj->ij', h, d) / len(X)
        d = (dot(d, W.T) * {'l': 1, 's': h * (1 - h), 'r': sign(h)}[how[0].lower()])[:, 1:]
        W -= alpha * grad


def crossEntropy(y, t):
    if y.shape[1] == 1:
        y, t = c_[y, 1 - y], c_[t, 1 - t]
    return -(t * log(y + 1e-12)).sum(axis=1)


def train(X, numInput, numHiddenUnits, numOutput, activationType, numIter):
    W1 = random.uniform(-1, 1, (numInput + 1, numHiddenUnits))
    W2 = random.uniform(-1, 1, (numHiddenUnits + 1, numOutput))
    for i in range(numIter):
        update([W1, W2], X, activationType, 0.5 if activationType == 'sigmoid' else 0.02)
    return W1, W2


def predict(X, W1, W2, numInput, numHiddenUnits, numOutput, activationType, verbosity):
    y = layers([W1, W2], X[:, :numInput], activationType)[1]
    if verbosity:
        print(y)
    return c_[y, crossEntropy(y, X[:, numInput:])]


# In[5]:
data = generateData(2000, 'c')
W1, W2 = train(data, 2, 30, 1, 'sigmoid', 200000)
mine = loadtxt('C:/Users/me/Desktop/points.txt')
print(predict(mine, W1, W2, 2, 30, 1, 'sigmoid', 1))


# In[6]:
class Model():
    def __init__(self, numInputs=2, numOutputs=1, layerSize=2, numHiddenLayers=2, activationType='R'):
        self.__dict__.update(numInputs=numInputs, numOutputs=numOutputs, layerSize=layerSize,
                             numHiddenLayers=numHiddenLayers, activationType=activationType)

    def setWeights(self, value):
        self.initWeights(value, 0)

    def initWeights(self, mean, stdev):
        n = [self.numInputs] + [self.layerSize] * self.numHiddenLayers + [self.numOutputs]
        self.Ws = [vstack([zeros(b), random.normal(mean, stdev, (a, b))]) for a, b in zip(n, n[1:])]

    def setInput(self, X):
        self.X = X

    def setTest(self, X):
        self.Xtest = X

    def predict(self, X1):
        return layers(self.Ws, X1, self.activationType)[1]

    def error(self, X):
        return crossEntropy(self.predict(X[:, :self.numInputs]), X[:, self.numInputs:]).sum()


# In[7]:
def trainModel(self, numIter, stepSize):
    out = zeros((0, 2))
    for i in range(numIter):
        update(self.Ws, self.X, self.activationType, stepSize)
        out = vstack([out, [self.error(self.X), self.test()]])
    return out


Model.train = trainModel
Model.test = lambda self: self.error(self.Xtest)
