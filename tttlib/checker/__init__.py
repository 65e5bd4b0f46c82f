"""Tries a learner's function, and says what is wrong with it.

exercise   a right answer, its cases, and a judge
case       the arguments of one call, and what the right answer does with them
trial      what the learner's function did with a case
problem    what is wrong with one trial. Its words are the *flaw*
fault      a problem that left no answer at all, such as a crash
mistake    what the wrong trials have in common
slip       the kind of edit that mends them
episode    a few cases in a row, on which an edit is tried
pristine   a private copy of the function, for experiments
verdict    what the learner is told
"""
