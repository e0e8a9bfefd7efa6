"""Grading a class: from the download to reports, pages, marks and the gradebook."""
