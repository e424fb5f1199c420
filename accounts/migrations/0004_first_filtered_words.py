from typing import Any

from django.db import migrations

# A start is listed only if no harmless word has it, also when typed without Turkish letters:
# "sik" would take "siklet" and "sikildim".
WORDS = {
    "word": """
        amk amq aq mk mq oç sg sktr sik sike sikem siktim sıktır piç pıç göt götü göte götten
        ananı ibine shit cunt
    """,
    "start": """
        amına amını amcık amcik amcığ aminakoy amkoy siktir siktiğ siker sikey sikik sikiş sikim
        sikici sikicem sikece sikko skerim hassiktir hasiktir piçi piçler piçlik piçsin götün
        götveren götlek götoş yarrak yarrağ yarram yavşak yavsak ibne ıbne kahpe kaltak sürtük
        gavat puşt şerefsiz serefsiz gerizekalı gerizekali taşak taşşak bitch asshole
    """,
    "anywhere": "orospu orosbu oruspu pezevenk pezeveng dalyarak dalyarrak ananısik fuck",
    "allowed": "sikke sikkim",
}


def list_words(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("accounts", "FilteredWord")
    model.objects.bulk_create(
        model(word=word, reach=reach) for reach, words in WORDS.items() for word in words.split()
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_conduct")]

    operations = [migrations.RunPython(list_words, migrations.RunPython.noop)]
