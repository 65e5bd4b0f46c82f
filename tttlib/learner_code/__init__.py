"""Runs and watches a function that somebody else wrote."""
