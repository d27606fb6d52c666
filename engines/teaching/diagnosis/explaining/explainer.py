"""What every explanation of a fault has to work with."""

from collections.abc import Sequence

from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.blame import Blame
from engines.teaching.diagnosis.explaining.code_paths import CodePaths
from engines.teaching.diagnosis.explaining.source_lines import SourceLines
from engines.teaching.diagnosis.explaining.words import Words
from engines.teaching.diagnosis.result import Fault
from engines.traced.program import Program
from engines.traced.trace import Trace


class Explainer:
    """`others` are all the searches that were tried, which show what the code does at other nodes."""

    def __init__(self, program: Program, blame: Blame, others: Sequence[Attempt]) -> None:
        self.program, self.blame, self.others = program, blame, others
        self.attempt: Attempt = blame.attempt
        self.trace: Trace = blame.attempt.trace
        self.lines, self.words = SourceLines(program, blame.attempt), Words(blame)
        self.paths = CodePaths(blame, others)

    def _fault(self, kind: str, message: str, node: int, line: int | None = None) -> Fault:
        return Fault(kind, message, self.lines.file(node), line or self.trace.return_line[node], node)

    def _at_call(self, kind: str, message: str, node: int, shown: int | None = None) -> Fault:
        """A fault at the line that called `node`. The window marks `shown`, if that is another node."""
        file = self.lines.file(self.trace.parent[node])
        return Fault(kind, message, file, self.trace.call_line[node], node if shown is None else shown)
