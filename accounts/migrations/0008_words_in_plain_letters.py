import re
from typing import Any

from django.db import migrations, models

# The filter now takes plain letters for Turkish ones, so these say which spellings are ordinary.
EXCEPTIONS = {
    "ordinary": """
        sık şık şike şikeyi sıktım sıktığı sıktığım sıktığın sıktığını sıktığımı sıktığında
        öç got gotten pic amina amini aminin pustu pustum pustun
    """,
    "allowed": "sıkıcı sıkış şikeye şikeyle şikeyd şikeym püstül",
}
# An underscore stands for the space between two words.
ADDED = {
    "word": "skm siktr siken pussy slut twat cunts shits senin_amına seni_piç lan_piç sike_sike",
    "noun": "yarak kancık kavat",
    "start": """
        amunak götlü sikme sikine sikinde amuğa amcuk sikiyim sikiyom sikcem skeyim skiyim skicem
        sktir kevaşe godoş orspu şrfsz haysiyetsiz namussuz dangalak eşşoğlu eşoğlu bastard whore
        wanker faggot nigger shitt shithead bullshit dickhead cocksuck amına_koy amına_kod
        amına_sok amına_çak ananı_sik anasını_sik avradını_sik bacını_sik ebeni_sik ananın_amı
        ebenin_amı göt_veren göt_oğlan göt_herif göt_kafa göt_lale sik_kafa piç_kurusu piç_herif
        geri_zekalı
    """,
}
NOUNS = ("göt", "piç")
NARROWEST_FIRST = ("word", "noun", "start", "anywhere")
# The first list has these on purpose, as misspellings.
MEANT = ("ıbne", "ananısik")


def repair_words(apps: Any, schema_editor: Any) -> None:
    """Every capital I that staff typed was stored as ı, so Idiot became ıdiot."""
    words = apps.get_model("accounts", "FilteredWord").objects
    for entry in words.filter(word__contains="ı").exclude(word__in=MEANT):
        repaired = _with_dots(entry.word)
        twin = words.filter(word=repaired).exclude(pk=entry.pk).first()
        if twin is None:
            words.filter(pk=entry.pk).update(word=repaired)
        elif {twin.reach, entry.reach} <= set(NARROWEST_FIRST):
            wider = max(twin.reach, entry.reach, key=NARROWEST_FIRST.index)
            words.filter(pk=twin.pk).update(reach=wider)
            entry.delete()


def _with_dots(word: str) -> str:
    """Only where no Turkish word could have an ı. One that stays still matches an i."""
    if re.search("[qwx]|[cst]h|ck|[aeıiou]{2}", word):
        return word.replace("ı", "i")
    word = re.sub("^([^aeıioöuü]*)ı(?=[^aeıioöuü]*[eiöü])", r"\1i", word)
    while (dotted := re.sub("([eiöü][^aeıioöuü]*)ı", r"\1i", word)) != word:
        word = dotted
    return word


def list_words(apps: Any, schema_editor: Any) -> None:
    """What staff have listed, changed or taken off stays as they left it."""
    words = apps.get_model("accounts", "FilteredWord").objects
    words.filter(word__in=NOUNS, reach="word").update(reach="noun")
    new = [
        words.model(word=word.replace("_", " "), reach=reach)
        for reach, listed in (ADDED | EXCEPTIONS).items()
        for word in listed.split()
    ]
    words.bulk_create(new, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_never_emptied")]

    operations = [
        migrations.AlterField(
            model_name="filteredword",
            name="reach",
            field=models.CharField(
                choices=[
                    ("word", "Only the word itself"),
                    ("noun", "With a noun's endings"),
                    ("start", "With any ending"),
                    ("anywhere", "Even inside another word"),
                    ("ordinary", "An exception: the word itself is never masked"),
                    ("allowed", "An exception: never masked, with any ending"),
                ],
                default="word",
                max_length=10,
                verbose_name="Masked",
            ),
        ),
        migrations.RunPython(repair_words, migrations.RunPython.noop),
        migrations.RunPython(list_words, migrations.RunPython.noop),
    ]
