def test_a_mistyped_id_keeps_its_variants_and_its_marks(cli, write):
    cli("pack p --generate 2 --variants 8 --seed 1 --marks 10")
    for number, record in enumerate(cli("solve p --student s1O02 --json").records, 1):
        cli("play p --student s1O02 --plain", f"{number} {' '.join(record['moves'])}")
    cli("hand-in p --student s1O02 --out h.toml")
    write("r.csv", "id,name\ns1002,Ray\ns1003,Sam\n")
    assert "--alias" in cli("grade p h.toml --roster r.csv").stdout
    (row,) = cli("grade p h.toml --alias S1o02=s1002 --json").records
    assert (row["student"], row["total"], row["problems"]) == ("s1002", 20, [])
