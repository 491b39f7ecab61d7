"""How far annotators agree, from their independent first verdicts."""
