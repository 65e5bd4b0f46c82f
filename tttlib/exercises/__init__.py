"""The exercises of each lesson: their contracts, cases and advice."""
