"""Building the images, and grading in one where this machine cannot confine a submission."""
