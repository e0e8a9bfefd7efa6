"""The numpy reference for the five assignments."""
