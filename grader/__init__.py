"""An autograder for from-scratch machine-learning coursework."""

__version__ = "0.1.0"
