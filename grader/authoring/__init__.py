"""Tools for the people who write assignments."""
