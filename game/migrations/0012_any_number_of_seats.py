"""Apart from the last, since PostgreSQL alters no table whose rows the transaction has changed."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0011_table_options")]

    operations = [
        migrations.RemoveField(model_name="table", name="break_trumps"),
        migrations.RemoveField(model_name="table", name="strict"),
        migrations.RemoveConstraint(model_name="seat", name="seat_at_table"),
    ]
