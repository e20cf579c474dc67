"""One line on what an edit has changed: the first difference, and any answer that is now right."""

from contextlib import suppress

from solvers.debugger.check.puzzles.table import case_of
from solvers.debugger.check.result import Question, judge
from solvers.debugger.compare.comparison import RunComparison
from solvers.debugger.trace.traced import Traced
from solvers.errors import InputError
from solvers.words import plural


def summarise_edit(comparison: RunComparison) -> str:
    first, shuffled = comparison.first, comparison.shuffled
    if first is not None:
        text = comparison.sentence_at(first)
        news = f"Now differs from step {first + 1}, where {text[0].lower()}{text[1:]}"
    elif comparison.is_partial or shuffled is not None:
        news = "Nothing differs in the steps that can be compared."
    else:
        news = "Nothing differs in what the two runs work out."
    error, old_error = _error_of(comparison.new), _error_of(comparison.old)
    is_whole = not (comparison.new.refusals or comparison.old.refusals)
    sentences = [news, *(_answers(comparison) if is_whole else ())]
    if error and error != old_error and error not in news:
        sentences.insert(0, f"It now ends with {error.rstrip('.')}.")
    if (
        is_whole
        and first is None
        and _lines_printed(comparison.new) != _lines_printed(comparison.old)
    ):
        lines = plural(_lines_printed(comparison.new), "line")
        sentences.append(f"It now prints {lines}, and printed {_lines_printed(comparison.old)}.")
    if shuffled is not None:
        sentences.append(f"From step {shuffled + 1}, a set's order may differ by chance.")
    return " ".join(sentences)


def _error_of(traced: Traced) -> str:
    return str(traced.trace.steps[-2].fields.get("error", ""))


def _lines_printed(traced: Traced) -> int:
    return len(traced.trace.steps[-1].state.shared.output.splitlines())


def _answers(comparison: RunComparison) -> list[str]:
    """Return a sentence for each part whose verdict has changed."""
    now, before = _verdicts(comparison.new), _verdicts(comparison.old)
    return [
        f"Part {part} is now {'right' if is_right else 'wrong'}."
        for part, is_right in sorted(now.items())
        if before.get(part) != is_right
    ]


def _verdicts(traced: Traced) -> dict[int, bool]:
    history = traced.trace.steps[0].state.shared.history
    if (
        history
        and (puzzle := history.log.puzzle_input.puzzle)
        # A single picture of # and . reads as mirrors too, but is more likely another day's map.
        and (puzzle.name != "mirrors" or len(history.log.puzzle_input.blocks) > 1)
    ):
        with suppress(InputError):
            result = judge(case_of(puzzle), b"", history.log.run, Question())
            if not result.is_unplaced or result.right_parts:
                return {part: answer.is_right for part, answer in result.answers.items()}
    return {}
