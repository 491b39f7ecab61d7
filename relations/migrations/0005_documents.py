from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("relations", "0004_drop_display_strings"), ("review", "0004_drop_exclusion_names")]

    operations = [
        migrations.RemoveConstraint("pagecategory", "category_once_a_page"),
        migrations.RemoveConstraint("pin", "one_pin_a_name"),
        migrations.RenameModel("Page", "Document"),
        migrations.RenameModel("PageCategory", "DocumentCategory"),
        *(
            migrations.RenameField(model, "page", "document")
            for model in ("documentcategory", "evidence", "meaning", "outsidecandidate", "pin", "term")
        ),
        migrations.RenameField("term", "page_count", "document_count"),
        migrations.AddConstraint(
            "documentcategory", models.UniqueConstraint(fields=("document", "name"), name="category_once_a_page")
        ),
        migrations.AddConstraint("pin", models.UniqueConstraint(fields=("document", "text"), name="one_pin_a_name")),
    ]
