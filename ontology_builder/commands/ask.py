from argparse import ArgumentParser, Namespace

from relations.lib.bulk import among
from relations.lib.counting import counted
from relations.models import Question, Term
from relations.ontology.answering import Grounds, answers_to
from relations.ontology.questions import in_words, likelier_meant, question_of, save_question, saved_questions


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("kind", nargs="?", default="", metavar="CLASS", help="'' for anything; alone, list the saved")
    parser.add_argument("relation", nargs="?", default="", metavar="RELATION")
    parser.add_argument("term", nargs="?", default="", metavar="TERM", help="without it, any")
    parser.add_argument("--inverse", action="store_true", help="the term has the relation to the answers")
    parser.add_argument("--only", choices=Term.Kind.values, default="", help="only named things, or only classes")
    parser.add_argument("--save", action="store_true", help="have each release list how its answers changed")


def run(arguments: Namespace) -> None:
    if not (arguments.kind or arguments.relation or arguments.term or arguments.save):
        print("\n".join(map(in_words, saved_questions())) or "No question is saved. Ask one, with --save.")
        return
    question = question_of(arguments.kind, arguments.relation, arguments.term, arguments.inverse, arguments.only)
    if arguments.save:
        save_question(None, question)
    _answer(question)


def _answer(question: Question) -> None:
    answers = answers_to(question, Grounds.seen())
    others = {term: {other for _, other in answers.facts.get(term, ())} - {question.term_id} for term in answers.sure}
    labels = dict(among(Term.objects.values_list("pk", "label"), "pk", set(others).union(*others.values())))
    print(f"{in_words(question)} {counted(len(answers.sure), 'answer')}, and {len(answers.waiting):,} in the queue.")
    for other in () if answers.sure else likelier_meant(question, Term.objects.all()):
        print(f"Or did you mean: {in_words(other)}")
    for term, some in others.items():
        print(f"  {labels[term]}{': ' * bool(some)}{'; '.join(sorted(map(labels.__getitem__, some)))}")
