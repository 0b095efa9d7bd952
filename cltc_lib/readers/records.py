"""The records of JSON Lines or of a JSON file, each as its names and values."""

import json
from collections.abc import Iterator
from io import StringIO
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from cltc_lib.errors import InputError
from cltc_lib.readers.annotations import VERDICT_COLUMNS, most_chosen, withdraws
from cltc_lib.readers.labels import listed
from cltc_lib.readers.lines import JSON_START, Line, Notes, check_json_size, start_of, suffix
from cltc_lib.readers.request import Request, column_key, find

_CURE = 'write one object a line, or an array of them, such as {"text": "...", "label": "..."}'

_Answers = dict[str, tuple[str, ...]]  # The labels that were chosen, under each question's name.


class Record(NamedTuple):
    """An object of the file, and its place: a line, or a position in an array."""

    place: str
    fields: dict[str, Any]


def is_json(path: Path, top: list[Line]) -> bool:
    """Whether a file's name or its first lines say that it is JSON."""
    if suffix(path) == ".ipynb":  # A notebook is JSON, but holds no records.
        return False
    return suffix(path) in (".jsonl", ".ndjson", ".json") or bool(JSON_START.match(start_of(top)))


def records(request: Request, top: list[Line], rest: Iterator[Line]) -> Iterator[Record]:
    """The records of a file. Numbers keep their spelling, and NaN is no value."""
    start = top[0].text.strip()
    is_one_line = not any(line.text.strip() for line in top[1:])
    spans_lines = start.startswith("{") and start.endswith(("{", "[", ","))
    if start.startswith("[") or spans_lines or (is_one_line and suffix(request.path) == ".json"):
        found = _array_records(request, chain(top, rest), top[0].number)
    else:
        found = _line_records(chain(top, rest), request.notes)
    first = next(found, None)
    if first is None:
        return found
    if _is_task(first.fields, request):
        return _task_records([first, *found], request)
    return chain([first], found)


def not_a_document(notes: Notes, place: int | str) -> InputError:
    """The error for JSON that is malformed, or of another shape."""
    return notes.fault(place, f"not a JSON Lines or JSON document; {_CURE}")


def _line_records(lines: Iterator[Line], notes: Notes) -> Iterator[Record]:
    for line in lines:
        if line.text.strip():
            fields = _parsed(line.text.rstrip(), line.number, notes)
            if not isinstance(fields, dict):
                raise not_a_document(notes, line.number)
            yield Record(f"line {line.number}", fields)


def _array_records(request: Request, lines: Iterator[Line], first_line: int) -> Iterator[Record]:
    check_json_size(request.path)
    text = StringIO()  # A list of many short lines would take several times the memory.
    text.writelines(line.text for line in lines)
    whole = _parsed(text.getvalue(), first_line, request.notes)
    text.close()
    for position, fields in enumerate(_array(whole, request), 1):
        place = f"record {position}"
        if isinstance(fields, str):
            fields = {"text": fields}
        if not isinstance(fields, dict):
            raise not_a_document(request.notes, place)
        yield Record(place, fields)


def _parsed(text: str, first_line: int, notes: Notes) -> Any:
    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise not_a_document(notes, first_line + error.lineno - 1) from None
    except RecursionError:
        raise not_a_document(notes, first_line) from None


def _array(whole: Any, request: Request) -> list[Any]:
    """The records of an array, of the arrays under some keys, or of a table from pandas."""
    if isinstance(whole, list):
        return whole
    if not isinstance(whole, dict):
        return [None]
    if whole and all(isinstance(column, dict) for column in whole.values()):
        rows = next(iter(whole.values()))
        return [{name: column.get(row) for name, column in whole.items()} for row in rows]
    if _has_text(whole, request) or _is_task(whole, request):
        return [whole]
    arrays = {
        key: value
        for key, value in whole.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    with_text = [key for key in arrays if any(_has_text(item, request) for item in arrays[key])]
    if len(with_text) > 1:
        request.notes.add("several arrays were read as one", ", ".join(map(repr, with_text)))
    if with_text:
        return [item for key in with_text for item in arrays[key]]
    # The longest array is the likeliest to be meant, so its keys are the ones to complain of.
    return max(arrays.values(), key=len, default=[whole])


def _has_text(fields: Any, request: Request) -> bool:
    return isinstance(fields, dict) and find(list(fields), request.text_names) is not None


# Label Studio. A task holds its `data` and `annotations`, each with a `result` for each question.


def _is_task(fields: dict[str, Any], request: Request) -> bool:
    if not isinstance(fields.get("data"), dict):
        return False
    return "annotations" in fields or not _has_text(fields, request)


def _task_records(tasks: list[Record], request: Request) -> Iterator[Record]:
    """The tasks as flat records: their data, and the answers to one question as the label."""
    answers = []
    for task in tasks:
        try:
            answers.append(_agreed_answers(task.fields.get("annotations") or []))
        except (AttributeError, KeyError, TypeError, ValueError):
            raise not_a_document(request.notes, task.place) from None
    questions = list(dict.fromkeys(chain.from_iterable(answers)))
    label_question = _label_question(questions, list(tasks[0].fields["data"]), request)
    if not questions and any(task.fields.get("annotations") for task in tasks):
        _note_no_choices(request)

    for task, given in zip(tasks, answers, strict=True):
        if not isinstance(task.fields.get("data"), dict):
            raise not_a_document(request.notes, task.place)
        fields = {"id": task.fields.get("id"), **task.fields["data"]}
        if questions and not request.label_column:
            # Labels that were imported with the texts give way to the annotators'.
            fields = {name: fields[name] for name in fields if request.find_label([name]) is None}
        if label_question is not None:
            fields[request.label_column or "label"] = list(given.get(label_question, ()))
        yield Record(task.place, fields)


def _label_question(questions: list[str], data_names: list[str], request: Request) -> str | None:
    """The question whose answers are the labels. Those of two questions are never pooled."""
    if request.labelled is False or not questions:
        return None
    named = ", ".join(map(repr, questions))
    cure = "choose one with --label-column"
    chosen = request.find_label(questions)
    if chosen is not None:
        if len(questions) > 1 and not request.label_column:
            request.notes.add(
                f"of several questions, {questions[chosen]!r} was read; {cure}", named
            )
        return questions[chosen]
    if len(questions) == 1 and column_key(request.label_column or "label") == "label":
        return questions[0]
    if request.label_column:
        if request.find_label(data_names) is not None:  # It names a column of the tasks' data.
            return None
        problem = f"no question {request.label_column!r} among {named}"
        raise InputError(f"{request.path}: {problem}; {cure}")
    if request.labelled:
        raise InputError(f"{request.path}: holds answers to several questions, {named}; {cure}")
    request.notes.add(f"no labels were read, as there are several questions; {cure}", named)
    return None


def _note_no_choices(request: Request) -> None:
    problem = "no annotation chooses a class for a whole text"
    reason = "spans, relations and skipped tasks are not labels"
    if request.labelled is None:
        request.notes.add(problem, reason)
    elif request.labelled and not request.label_column:
        raise InputError(f"{request.path}: {problem}; {reason}")


def _agreed_answers(annotations: list[dict[str, Any]]) -> _Answers:
    """For each question, what most annotators chose; in a tie, the first of them.

    An annotation that was skipped, or rejected by a reviewer, does not count. One marked as ground
    truth counts alone.
    """
    finished = [each for each in annotations if not _is_withdrawn(each)]
    trusted = [each for each in finished if each.get("ground_truth")] or finished
    choices: dict[str, list[tuple[str, ...]]] = {}
    for annotation in trusted:
        for question, labels in _answers(annotation).items():
            choices.setdefault(question, []).append(labels)
    return {question: most_chosen(each) for question, each in choices.items()}


def _is_withdrawn(annotation: dict[str, Any]) -> bool:
    return any(withdraws(name, annotation.get(name)) for name in VERDICT_COLUMNS)


def _answers(annotation: dict[str, Any]) -> _Answers:
    answers: _Answers = {}
    for result in annotation["result"]:
        value = result.get("value", {})  # A relation has none.
        is_of_a_span = "start" in value
        if ("choices" in value or "taxonomy" in value) and not is_of_a_span:
            question = result.get("from_name", "label")
            answers[question] = (*answers.get(question, ()), *listed(value))
    return answers
