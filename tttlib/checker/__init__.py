"""Given an exercise and a function: trials, experiments and the verdict. Knows no exercise."""
