"""Tries a learner's function on every position, and names the mistake if it is wrong."""
