"""What students never get: hidden checks, their oracle and the audit's samples."""
