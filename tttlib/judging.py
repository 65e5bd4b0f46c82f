"""What a judge of one's own is made of. Most exercises need only the names in `tttlib` itself."""

from tttlib.checker.examiner import Evidence, Examiner
from tttlib.checker.exercise import Judge, Like, Only, Pattern, exercise
from tttlib.checker.judges import AnyOf
from tttlib.checker.trial import Case, Mistake, Objection, Problem, Trial
from tttlib.drawing.boards import Drawing
from tttlib.drawing.markup import brief
from tttlib.game.rules import as_move, as_number
