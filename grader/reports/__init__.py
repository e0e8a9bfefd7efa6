"""A score report as JSON, terminal text or HTML. Each is a pure function of the report."""
