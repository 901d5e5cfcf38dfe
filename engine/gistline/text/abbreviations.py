"""Words whose dot may not end a sentence, by language. Initials and forms like `U.S.` need no entry."""

from typing import NamedTuple


class Abbreviations(NamedTuple):
    """Space-separated words without their last dot. A lower-case entry covers its capitalized form."""

    leading: str  # never the last word of a sentence
    numbering: str  # last only if a capital follows
    trailing: str  # last only if a capitalized function word follows


_EVERYWHERE = Abbreviations(
    "dr Mr Mrs Ms prof vs cf e.g i.e",
    "no nos nr p pp vol vols fig figs al art ca tel ed eds op",
    "etc Inc Ltd Co Corp Jr Sr St Bros Ph.D",
)

_BY_LANGUAGE = {
    "en": Abbreviations(
        "mr mrs Messrs Mme Mlle Rev Hon Gen Col Lt Maj Capt Cpl Sgt Adm Cmdr Gov Sen Sens Rep Reps Pres Supt "
        "Det Insp Fr Mt Ft v viz eg ie approx incl esp resp",
        "eq eqs sec sect ch chap ref refs tab para ver ext est min max avg ibid misc excl "
        "Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Wed Thu Thur Thurs Fri Sat Sun "
        "hrs mins lbs oz ft sq govt asst attn acct orig temp repr trans proc conf",
        "dept univ assn Ave Blvd Rd Esq Calif Fla Mass Conn Penn Ariz Colo Mich Minn Tenn Wash Ill Ore Va Ga",
    ),
    "de": Abbreviations(
        "bzw ca vgl ggf evtl inkl exkl zzgl sog bspw Hr Fr z.B d.h u.a v.a geb gest Dipl Ing engl lat",
        "Abs Abb Bd Kap Tab Jan Feb Aug Sept Okt Nov Dez max min bzgl insb",
        "usw Mio Mrd Str Jh Chr Std Tsd Min",
    ),
    "fr": Abbreviations("M MM Mme Mlle Mgr av apr env ex", "chap éd janv févr sept oct nov déc hab", "Cie"),
    "es": Abbreviations("Sr Sra Srta Dra Dña Lic Ing Gral Avda aprox ej", "pág núm cap hab", "Ud Uds EE UU"),
    "pt": Abbreviations("Sr Sra Dra Eng Av aprox ex", "pág núm cap séc", "Lda"),
    "it": Abbreviations("sig dott avv ing on es", "pag cap sec", "ecc"),
    "nl": Abbreviations("dhr mevr mr ir drs bijv o.a d.w.z", "blz hfst", "enz"),
    "cs": Abbreviations(
        "např tzv tj resp mj popř ing doc Mgr JUDr MUDr sv", "str odst obr tab", "atd apod aj"
    ),
    "pl": Abbreviations("np tzw tj m.in ul inż mgr św", "ok str godz", "itd itp tys"),
    "ro": Abbreviations("dl dna ing sf str ex", "alin lit pct pag cap sec", ""),
    "ru": Abbreviations("т.е т.к т.н им ул проф акад св напр см", "стр рис ок", "гг др руб тыс млн млрд"),
    "el": Abbreviations("κ κα δρ π.χ βλ δηλ", "σελ αρ", "κλπ εκ δισ"),
    "hi": Abbreviations("डॉ श्री प्रो", "", ""),
    "ar": Abbreviations("د أ", "ص", ""),
}

DOTTED_ORDINALS = frozenset(
    {"cs", "da", "de", "et", "fi", "hr", "hu", "is", "lv", "no", "sk", "sl", "sr", "tr"}
)
"""Languages that write "the third of May" as `3. Mai`."""


def abbreviations_of(language: str) -> Abbreviations:
    """The language's own abbreviations, with those that many languages borrow."""
    own = _BY_LANGUAGE.get(language, ("", "", ""))
    return Abbreviations(*(f"{common} {more}" for common, more in zip(_EVERYWHERE, own, strict=True)))
