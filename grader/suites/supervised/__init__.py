"""Checks for `supervised`: a curve, a region, convolution and three digit networks."""
