"""Tries a learner's function, and says what is wrong with it.

An *exercise* has a right answer, cases and a judge. A *case* is the arguments of one call, and what
the right answer does with them. A *trial* is what the learner's function did. A wrong trial has a
*problem*, which may be a *fault*: no answer at all. A *mistake* is what the trials have in common,
and a *slip* is the kind of edit that mends them. The *verdict* tells the learner.
"""
