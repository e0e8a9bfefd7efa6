"""Other systems' formats: what course platforms hand out, and what they take back."""
