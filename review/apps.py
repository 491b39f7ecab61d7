from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "review"

    def ready(self) -> None:
        # The audit builds on the decisions, so they cannot call it by name.
        from review.audit.asking import after_votes
        from review.audit.drawing import check_certificates
        from review.decisions.updating import triples_changed, verdicts_changed

        verdicts_changed.connect(lambda triples, **_: after_votes(triples), weak=False, dispatch_uid="audit")
        triples_changed.connect(lambda **_: check_certificates(), weak=False, dispatch_uid="audit")
