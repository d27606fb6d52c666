"""One question being answered. It has its own searches and explorer, so nothing else can disturb it."""

from dataclasses import replace

from engines.inspection.snapshot import Moment, Node, Path, Status
from engines.inspection.statistics import NO_STATISTICS
from engines.runtime.kernels import KernelSupplier
from engines.system.background import Task
from gameui.controller.explorer.explorer import Explorer
from gameui.controller.lessons.question import Choice, Question, View, way_to
from gameui.controller.lessons.syllabus import SEED, QuestionStep
from gameui.layout.frame import TreeFrame
from gameui.layout.tree import lay_out


class LessonExplorer(Explorer):
    """Its frames leave out whatever would give the answer away."""

    view: View | None = None
    is_asking = True
    _edited: tuple[object, TreeFrame] | None = None

    @property
    def frame(self) -> TreeFrame | None:
        frame, view = super().frame, self.view
        if (
            frame is None
            or view is None
            or frame.search is not view.search
            or frame.snapshot.step > view.step
        ):
            return None
        if view.as_map:
            return frame
        source = frame, view, self.is_asking
        if self._edited is None or self._edited[0] != source:
            root = self._edit(frame.snapshot.root, view)
            # The step on show lights a node, which looks like a hint. Only a question about a cut needs it.
            needs_moment = root.position.game.textbook_style and not view.hides_subject
            now = frame.snapshot.now if needs_moment or not self.is_asking else None
            snapshot = replace(frame.snapshot, root=root, now=now, line=())
            self._edited = source, replace(frame, snapshot=snapshot, layout=lay_out(root), final=True)
        return self._edited[1]

    def _edit(self, node: Node, view: View) -> Node:
        is_open = node.position.game.textbook_style or node.path in way_to(view.subject)
        node = replace(node, children=tuple(self._edit(each, view) for each in node.children if is_open))
        if self.is_asking:
            node = replace(node, on_best_line=False, best_visit=None)
        if self.is_asking and node.stats.samples:  # or the last trial's route would stay lit
            node = replace(node, status=Status.SEARCHED)
        if view.hides_subject and node.path == view.subject:
            node = replace(node, stats=NO_STATISTICS, status=Status.SEARCHING)
        return node

    def moment_in(self, frame: TreeFrame) -> Moment | None:
        """A map is there for the shape of the whole tree, so no step is drawn over it."""
        return None if self.view and self.view.as_map else super().moment_in(frame)

    @property
    def whole_frame(self) -> TreeFrame | None:
        """The frame on show, with nothing left out."""
        return super().frame if self.frame else None

    def present(self, view: View, is_asking: bool) -> None:
        self.view, self.is_asking = view, is_asking
        self.show(view.search)
        self.update(0)  # the playback learns how many steps there are
        self.open(way_to(view.subject))
        self.go_to(view.step)


class Quiz:
    def __init__(self, step: QuestionStep, kernels: KernelSupplier) -> None:
        self.explorer = LessonExplorer()
        self.question: Question | None = None  # until the searches have been run
        self.wrong: list[Choice] = []  # those that were picked, the latest last
        self.is_answered = False
        self.was_shown = False  # the student asked for the answer
        self._step = step
        self._searches = [player.search(step.setup.start, SEED, kernels) for player in step.setup.players]
        self._task: Task[Question] | None = Task(self._prepare, "lesson", on_cancel=self._abandon)

    def _prepare(self) -> Question:
        for search in self._searches:
            search.run()
        return self._step.ask(*self._searches)

    def _abandon(self) -> None:
        for search in self._searches:
            search.abandon()

    def update(self, seconds: float) -> bool:
        """Call once a frame. Returns whether more is to come."""
        if self._task and self._task.done():
            task, self._task = self._task, None
            self.question = task.result()
            self.explorer.present(self.question.before, is_asking=True)
        self.explorer.update(seconds)
        self.explorer.ask_for_frame()
        return self._task is not None or self.explorer.busy

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self.explorer.close()

    # Answering

    def pick(self, choice: Choice) -> None:
        if self.question is None or self.is_answered:
            return
        if choice.label == self.question.answer:
            self._finish(self.question)
        else:
            self.wrong = [*(each for each in self.wrong if each is not choice), choice]

    def pick_node(self, path: Path) -> None:
        for choice in self.question.choices if self.question else ():
            if choice.path == path:
                self.pick(choice)

    def show_answer(self) -> None:
        if self.question and not self.is_answered:
            self.was_shown = True
            self._finish(self.question)

    def _finish(self, question: Question) -> None:
        self.is_answered = True
        self.explorer.present(question.after, is_asking=not self.can_explore)

    @property
    def feedback(self) -> str:
        if self.question and self.is_answered:
            return f"{self.question.explanation} {self._step.point}"
        return self.wrong[-1].why_not if self.wrong else ""

    # Going over the search again

    @property
    def can_explore(self) -> bool:
        """Not if the answer left the search where it was: its explanations would say what it does next."""
        return self.is_answered and self.question is not None and self.question.after != self.question.before

    def can_step(self, by: int) -> bool:
        """Only once it is answered, and never past the answer: the next question may be about that."""
        view = self.explorer.view
        if view is None or view.as_map or not self.can_explore:
            return False
        return 1 <= self.explorer.playback.step + by <= view.step

    def step_by(self, by: int) -> None:
        if self.can_step(by):
            self.explorer.go_to(self.explorer.playback.step + by)

    @property
    def caption(self) -> tuple[str, str]:
        """The search's own account of the step or node on show. It waits for the answer."""
        explorer, frame = self.explorer, self.explorer.whole_frame
        if frame is None or explorer.view is None:
            return "", ""
        search, snapshot = frame.search, frame.snapshot
        if self.can_explore and explorer.selected:
            description = search.describe(snapshot, snapshot.root.nearest(explorer.selected))
        elif self.can_explore and not explorer.view.as_map:
            has_moment = snapshot.now is not None and frame.follows_search
            description = search.narrate(snapshot) if has_moment else search.describe(snapshot, snapshot.root)
        else:
            return "", ""
        return description.title, description.text
