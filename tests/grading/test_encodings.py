import json

import pytest

from tttlib.grading.programs import read_program

WESTERN = ["x=1", "é=1", "x='€'", "x='ß'", "x='× ·'", "x='“a” – …'", "größe = 'naïve' # Zoë"]
OTHER = ["李='明😀'", "x='×○·'", "x='Ã©'"]
UNICODE = [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]
CASES = [(code, mark, encoding) for code in WESTERN + OTHER for mark, encoding in UNICODE]
CASES += [(code, "", "cp1252") for code in WESTERN]


@pytest.mark.parametrize("code, mark, encoding", CASES)
def test_names_and_strings_are_read_as_written(code, mark, encoding):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": code}]}, ensure_ascii=False)
    for filename, text in {"a.py": code, "a.ipynb": notebook}.items():
        [cell] = read_program(filename, (mark + text).encode(encoding)).cells
        written, read = {}, {}
        exec(code, {}, written)
        exec(cell, {}, read)
        assert read == written


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["shift_jis", "gbk", "euc_kr"])
def test_a_comment_in_another_encoding_costs_nothing(encoding, line_end):
    text = f"# 中文、。{line_end}def f():{line_end}    return 1{line_end}"
    assert read_program("a.py", text.encode(encoding)).defines("f")


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", " \r\n".encode("utf-16")])
def test_an_empty_file_is_called_empty_and_nothing_else(content, caplog):
    with pytest.raises(ValueError, match="it is empty"):
        read_program("a.py", content)
    assert not caplog.records
