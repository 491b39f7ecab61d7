"""A small ontology of database systems, with facts on either side of the threshold."""

from tests.support.curating import HIGH, LOW, build


def build_databases():
    build(
        "Kinds",
        ("relational store", "isa", "store", HIGH),
        ("hot replication", "isa", "replication", HIGH),
        ("Acme", "produces", "Alpha", HIGH),
    )
    build("Alpha", ("Alpha", "isa", "relational store", HIGH), ("Alpha", "provides", "hot replication", HIGH))
    build("Beta", ("Beta", "isa", "store", HIGH), ("Beta", "provides", "replication", LOW))
    build("Gamma", ("Gamma", "isa", "relational store", LOW), ("Gamma", "provides", "replication", HIGH))
    build("Delta", ("Delta", "isa", "editor", HIGH), ("Delta", "provides", "replication", HIGH))
