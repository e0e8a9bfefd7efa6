"""Runs a submission in a confined process. Only plain data comes back."""
