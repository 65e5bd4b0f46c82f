import json

import pytest

from tttlib.grading.gradebook_formats import read_gradebook
from tttlib.grading.works import read_program

LISTS = {
    "cp1252": ["Zoë Smith", "José Muñoz", "François Léger"],
    "cp1251": ["Иванов Иван", "Петрова Мария", "Сидоров Алексей"],
    "cp1250": ["Jiří Dvořák", "Łukasz Wiśniewski", "Šárka Černá"],
    "cp932": ["山田 太郎", "佐藤 花子", "鈴木 一郎"],
    "mac_roman": ["Hélène Roy"],
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_class_list_in_unicode_is_read(encoding, tmp_path):
    names = [name for names in LISTS.values() for name in names]
    (tmp_path / "list.csv").write_bytes("\r\n".join(["Name", *names]).encode(encoding))
    assert [each.name for each in read_gradebook(tmp_path / "list.csv").entries] == names


@pytest.mark.parametrize("encoding", LISTS)
def test_a_name_in_another_encoding_is_not_guessed(encoding, tmp_path):
    names = ["Name", "Al Ode", *LISTS[encoding]]
    (tmp_path / "list.csv").write_bytes("\r\n".join(names).encode(encoding))
    with pytest.raises(ValueError, match='line 3.*encoding is not UTF-8.*"CSV UTF-8"'):
        read_gradebook(tmp_path / "list.csv")


def test_a_notebook_that_is_not_utf_8_is_not_guessed():
    with pytest.raises(ValueError, match="not UTF-8"):
        read_program("a.ipynb", '{"cells": ["é"]}'.encode("cp1252"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("code", ["x=1", "é=1", "x='€'", "李='明😀'", "x='×○·'", "x='Ã©'"])
def test_a_notebook_is_read_as_written(code, encoding):
    cells = [{"cell_type": "raw", "source": "a" * 300_000}, {"cell_type": "code", "source": code}]
    content = json.dumps({"cells": cells}, ensure_ascii=False).encode(encoding)
    assert read_program("a.ipynb", content).cells == [code]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding, name", [("cp1251", "ход"), ("shift_jis", "表")])
def test_a_script_is_read_as_python_reads_it(encoding, name, line_end):
    code = f"{name} = 1{line_end}"
    program = read_program("a.py", f"# coding: {encoding}{line_end}{code}".encode(encoding))
    assert program.defines(name)
    with pytest.raises(ValueError, match="coding line"):
        read_program("a.py", code.encode(encoding))


@pytest.mark.parametrize("name", ["a.py", "a.ipynb"])
@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b" \r\n"])
def test_an_empty_file_is_called_empty(name, content):
    with pytest.raises(ValueError, match="it is empty"):
        read_program(name, content)
