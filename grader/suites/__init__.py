"""The five packaged suites. The grader never imports them: the rubric names their folders."""
