"""A small neural-network library. Read it in this order:

layers       dense layers and activations, each with its gradient
losses       how outputs are scored against targets
optimizers   how gradients change parameters
network      backpropagation and the training loop
convolution  layers for images
classifier   the fit and predict methods of the digit networks
"""
