"""Hidden checks, known mistakes and sample submissions. Students never receive these."""
