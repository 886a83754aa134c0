"""Overrides and extensions, and what a student is told about each answer."""

from pathlib import Path

import pytest

from tests.classroom.solutions import PLAIN
from tests.classroom.test_grading import hand_in, pack, sheet  # noqa: F401 (a fixture)

pytestmark = pytest.mark.usefixtures("pack")
GRADE = "grade w9 in --late-penalty 10% --scale 20 --adjust adjust.csv --feedback notes"
ROSTER = "Student,ID,SIS User ID,Week 9 (7)\nAnn,1,ann,\nBen,2,ben,\nCy,3,cy,\nDi,4,di,\n"


@pytest.fixture(autouse=True)
def inbox(write):
    write("in/ann_LATE_1_7_h.toml", hand_in("ann"))
    write("in/ben_LATE_2_7_h.toml", hand_in("ben", "00"))
    write("in/cy_3_7_h.toml", hand_in("cy", "00"))
    write("roster.csv", ROSTER)


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("", [18, 7.2, 8]),
        ("ANN,,,no,", [20, 7.2, 8]),
        ("ann,Survivor,,No,", [20, 7.2, 8]),
        ("ben,survivor,5,,\ncy,survivor,5,,", [18, 9, 10]),  # before the scale and the penalty
        ("ben,survivor,5,,\nben,,,no,", [18, 10, 8]),
        ("ben,,17.5,,\ncy,,,yes,", [18, 17.5, 7.2]),
    ],
)
def test_an_adjustment_reaches_the_sheet_and_the_roster(cli, write, rows, totals):
    write("adjust.csv", f"student,exercise,marks,late,note\n{rows}")
    for more in ("", "--roster roster.csv"):
        cli(f"{GRADE} {more}")
        assert [float(row["total"]) for row in sheet()] == totals
        assert list(sheet()[0])[-1] == "adjusted"
        assert [bool(row["adjusted"]) for row in sheet()] == [
            name in rows.lower() for name in ("ann", "ben", "cy")
        ]
    assert [row["Week 9 (7)"] for row in sheet("grades-import.csv")] == [*map(str, totals), ""]


@pytest.mark.parametrize(
    "text",
    [
        'student,marks,note\ncy,7.5,"Seen, and agreed."',
        "\ufeffWeek 9\r\n\r\nNote;Name;MARKS; Student \r\n;;;\r\nSeen, and agreed.;Cy C;7,5;cy\r\n",
    ],
)
def test_any_way_of_saving_it_gives_the_same_and_the_student_gets_the_note(cli, write, text):
    write("adjust.csv", text)
    cli(GRADE)
    assert (sheet()[2]["total"], sheet()[2]["adjusted"]) == ("7.5", "total = 7.5")
    notes = {path.stem: path.read_text(encoding="utf-8") for path in Path("notes").iterdir()}
    assert [name for name, note in notes.items() if "Seen, and agreed." in note] == ["cy"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,marks\nann,1\nanna,2", 'row 3: unknown student "anna"'),
        ("student,exercise,marks\nann,surviver,1", 'row 2: unknown exercise "surviver"'),
        ("student,marks\nann,7/10", "row 2: marks must be a number"),
        ('student,marks\nann,"1,000"', "row 2: marks must be a number"),
        ("student,marks\nann,50%", "row 2: marks must be a number"),
        ("student,marks\nann,7,5", "row 2: it has more cells"),
        ("student,late\nann,maybe", "row 2: late must be"),
        ("student,marks\nann,1\nAnn,2", "row 3: this contradicts the marks column of row 2"),
        ("student,mark\nann,1", 'did you mean "marks"'),
        ("id,marks\nann,1", "its header needs the column student"),
    ],
)
def test_a_bad_file_names_its_row_and_nothing_is_written(cli, write, text, cause):
    write("adjust.csv", text)
    assert cause in cli(GRADE, code=2).stderr
    assert not Path("grades.csv").exists()


def test_somebody_on_the_roster_can_get_marks_without_a_hand_in(cli, write):
    write("adjust.csv", "student,exercise,marks\ndi,survivor,4")
    assert "Missing" not in cli(f"{GRADE} --roster roster.csv").stdout
    assert sheet("grades-import.csv")[3]["Week 9 (7)"] == "8"


def test_one_member_of_a_team_is_adjusted_alone(cli, write):
    write("team/Red_9_assignsubmission_file/h.toml", hand_in("ann"))
    people = (
        "Participant 1,Ann,ann@x.org,Red,Submitted,\nParticipant 2,Ben,ben@x.org,Red,Submitted,"
    )
    write("moodle.csv", f"Identifier,Full name,Email address,Group,Status,Grade\n{people}")
    write("adjust.csv", "student,marks\nben,3")
    cli("grade w9 team --roster moodle.csv --adjust adjust.csv")
    assert [row["Grade"] for row in sheet("grades-import.csv")] == ["10", "3"]
    write("adjust.csv", "student,marks\nRed_9_assignsubmission_file/h.toml,5\nben,3")
    refused = cli("grade w9 team --roster moodle.csv --adjust adjust.csv", code=2)
    assert "row 3: this contradicts the marks column of row 2" in refused.output


def test_code_is_adjusted_in_the_same_way(cli, write):
    write("code/ann_LATE_1_7_wm.py", PLAIN)
    write("adjust.csv", "student,exercise,marks,late\nann,ties,0.5,no\nann,,,no")
    cli("grade-code code --class Mine --like wm --late-penalty 50% --adjust adjust.csv")
    assert sheet()[0]["total"] == "9.5"


def test_a_note_gives_each_answer_and_its_slip_but_not_the_right_one(cli, write):
    cli("pack p.zip halving-on-paper prove-halving --no-hints")
    games = 'halving-on-paper = ["5", "?", "3", "1", "2", "ln 7"]\nprove-halving = ["1/3", "N"]'
    write("h.toml", f'student = "ann"\n[games]\n{games}')
    cli("grade p.zip h.toml --feedback notes")
    note = Path("notes/ann.txt").read_text(encoding="utf-8")
    for said in (
        "Question 1: your answer, 5, is right.",
        "You skipped this question.",
        "your answer, ln 7, is not right. It looks as if you mixed up ln and log₂",
        "Step 1: your answer, 1/3, is not right. It is false. Here is a game with",
        "Step 2: your answer, N, is not right. It is true, but",
        "You answered 2 of the 4 steps.",
    ):
        assert said in note
    assert "2.8" not in note
