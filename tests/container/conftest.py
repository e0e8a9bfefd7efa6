collect_ignore = ["engine"]  # These need Docker or podman, and minutes: `make image-test`.
