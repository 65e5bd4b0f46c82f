"""Builds the learner copies of the lessons, and hands them out."""
