"""The checks of the feedforward assignment."""
