"""The plain data that every other layer passes around."""
