from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "review"

    def ready(self) -> None:
        # The audit builds on the decisions, so they cannot call it by name.
        from review.audit.asking import after_votes
        from review.decisions.updating import verdicts_changed

        verdicts_changed.connect(lambda triples, **_: after_votes(triples), weak=False, dispatch_uid="audit")
