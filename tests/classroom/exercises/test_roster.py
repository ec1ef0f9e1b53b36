"""Class lists, as schools and forms save them."""

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from classicnlp import InputError, ModelWarning
from classicnlp.classroom.exercises.roster import read_students, same_number


def read_roster(path):
    return [student.name for student in read_students(path)]


@pytest.mark.parametrize(
    "content",
    [
        "Nom;Prénom;Groupe\nMartin;Léa;A\nLe Goff;Yann;B\n",
        "Classe de 2de B\n\nPRENOM,NOM,Adresse\r\nLéa,Martin,x\r\n\r\nYann ,Le  Goff,y\r\n",
        "Élève\nLéa Martin\nYann Le Goff",
        "Léa Martin\nYann Le Goff\n",
        "id\tFirst name\tSurname\n1\tLéa\tMartin\n2\tYann\tLe Goff\n",
        "Nom de l’élève\nLéa Martin\nYann Le Goff",
        "Liste des étudiant·e·s\nLéa Martin\nYann Le Goff\n2 étudiants",
        "Student's name\nLéa Martin\nYann Le Goff",
        "NOM;Prénom(s)\nMartin;Léa\nLe Goff;Yann",
        "Name;Surname\nLéa;Martin\nYann;Le Goff",
        "N° élève;NOM_ELEVE;PrénomÉlève;Nom du père\n1;Martin;Léa;X\n2;Le Goff;Yann;Y",
        "Nom d'usage;Prénom usuel;Nom d'utilisateur\nMartin;Léa;lm\nLe Goff;Yann;yg",
        "Horodateur,1. Votre nom :,2. Quel est ton prénom ?\nx,Martin,Léa\ny,Le Goff,Yann",
        "ID;Nom;Élève\n1;;Léa Martin\n2;;Yann Le Goff",
        "Nom;Élève\nMartin;Léa Martin\n;Yann Le Goff",
        "ID;Nom;Nom2;Prénom\n1;;Martin;Léa\n2;Yann Le Goff;Le Goff;Yann",
        "Élèves\n\nNom et prénom(s);Groupe\nLéa Martin;A\nNom et prénom(s);Groupe\nYann Le Goff;B",
        "Apprenant(e);\nLéa Martin;absente\nYann Le Goff;",
        "Classe de 2de B\n1. Léa Martin\n2. Yann Le Goff",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_rosters(tmp_path, content, encoding):
    (tmp_path / "classe.csv").write_bytes(content.encode(encoding))
    assert read_roster(tmp_path / "classe.csv") == ["Léa Martin", "Yann Le Goff"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("nom\nLéa Martin\nMARTIN Lea\n", "line 3: 'MARTIN Lea' is already on the list"),
        ("nom;groupe\nLéa;A\n;B\n", "line 3 has no name"),
        ("Martin;Léa\nLe Goff;Yann\n", "no column of names"),
        ("nom\n", "lists no student"),
        pytest.param("Ada\n" * 5001, "over the limit of 5,000", id="a whole university"),
    ],
)
def test_bad_rosters(tmp_path, content, message):
    (tmp_path / "classe.csv").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_roster(tmp_path / "classe.csv")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary(max_size=40) | st.text('nom;,\n"é ', max_size=30).map(str.encode))
def test_any_bytes_give_a_roster_or_an_input_error(tmp_path, data):
    (tmp_path / "classe.csv").write_bytes(data)
    try:
        assert all(read_roster(tmp_path / "classe.csv"))
    except InputError as error:
        assert "classe.csv" in str(error)


@pytest.mark.parametrize("header", ["", "Nom\n", "Nom de l’élève\n", "Groupe A\n\n"])
def test_a_comma_within_a_name(tmp_path, header):
    names = ["Martin, Léa", "Ada Roy", "Le Goff, Yann"]
    (tmp_path / "classe.txt").write_text(header + "\n".join(names), encoding="utf-8")
    assert read_roster(tmp_path / "classe.txt") == names


@pytest.mark.parametrize(
    "names", [["Élève C", "Élève D", "Élève E"], ["Student 1", "Student 2"], ["Martin, Léa"]]
)
def test_a_student_is_not_taken_for_a_header(tmp_path, names):
    (tmp_path / "classe.txt").write_text("\n".join(names), encoding="utf-8")
    assert read_roster(tmp_path / "classe.txt") == names


def test_what_was_taken_and_what_was_not_is_said(tmp_path, caplog):
    caplog.set_level("INFO")
    (tmp_path / "classe.csv").write_text("TD 3\nnom\nAda\nZoé\nTotal : 2", encoding="utf-8")
    read_roster(tmp_path / "classe.csv")
    assert "2 students, starting with “Ada”." in caplog.text
    assert "Not taken for students: “TD 3”, “Total : 2”." in caplog.text


@pytest.mark.parametrize(
    "shown", ["22210400", "22\u00a0210\u00a0400", "22.210.400", "22,210,400", "22210400,00"]
)
def test_a_student_number_shown_as_a_quantity(tmp_path, shown):
    (tmp_path / "c.csv").write_text(f"nom;INE\nAda;{shown}\nBob;0123 AB", "utf-8")
    assert [s.number for s in read_students(tmp_path / "c.csv")] == ["22210400", "0123 AB"]
    assert same_number(shown, "022210400")


def test_student_numbers_that_a_spreadsheet_has_shortened(tmp_path):
    (tmp_path / "c.csv").write_text("nom;INE\nAda;2,22104E+11", "utf-8")
    with pytest.warns(ModelWarning, match="shortened student numbers"):
        read_students(tmp_path / "c.csv")
