import hashlib
import random
import unicodedata
from pathlib import Path

import pytest
import regex

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.readers.lines import read_lines
from cltc_lib.text import VERSION, language_code, normalise, tokenise, warn_if_unspaced

pytestmark = pytest.mark.filterwarnings("error")

TEXTS = Path(__file__).parent / "fixtures" / "inputs" / "text"
UZBEK = "o'zbek tog'lari go'zal san'at va ta'lim"
YORUBA = "ọ̀rẹ́ mi lọ sí ọjà ó ra ẹ̀wà"
AWKWARD = "'`’ʻ gnoiIİ=.-Σσéеъьцўй\u0306\u0307\u0301\u0323\u0338\u200b\xad\xa0乾麼銀行ﬁＡ｀ƴŉकि।"
LANGUAGES = [None, "fr", "uz", "tr", "ha", "ja", "zh", "rn", "ru", "sr", "vi", "el", "yo"]


def strings(alphabet, number=4000):
    rng = random.Random(0)
    for _ in range(number):
        yield "".join(rng.choices(alphabet, k=rng.randint(0, 10))), rng.choice(LANGUAGES)


@pytest.mark.parametrize(
    ("name", "language", "expected"),
    [
        ("clean", "uz", UZBEK),
        ("clean", None, UZBEK),
        ("uzbek_ascii", "uz", UZBEK),
        ("uzbek_curly", "uzn_Latn", UZBEK),
        ("uzbek_mixed", "uzb", UZBEK),
        ("uzbek_cyrillic", "uz", UZBEK),
        ("uzbek_cyrillic", None, "ўзбек тоғлари гўзал санъат ва таълим"),
        ("bom_nbsp_crlf", "uz", UZBEK),
        ("hindi", None, "किसान बाज़ार में चावल बेचते हैं"),
        ("yoruba_nfc", "yo", YORUBA),
        ("yoruba_nfd", "yor", YORUBA),
        ("chinese_words", "zh", "银行 市场 经济 和"),
        ("chinese_simplified", "zh", "银行 和 市场 经济"),
        ("chinese_traditional", "zh-TW", "银行 和 市场 经济"),
        ("chinese_traditional", None, "银行 和 市场 经济"),
    ],
)
def test_sample_files(name, language, expected):
    text = "".join(line for _, line in read_lines(TEXTS / f"{name}.txt", "utf-8"))
    assert tokenise(text, language) == unicodedata.normalize("NFC", expected).split()


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The coach's 'plan' isn’t e-mail", "the coach s plan isn t e mail"),
        ("fr", "Jusqu’à l'été, aujourd'hui", "jusqu à l été aujourd'hui"),
        ("ita", "dell'acqua", "dell acqua"),
        ("run", "w’igihugu", "w igihugu"),
        ("orm", "ta’e, danda'a", "ta'e danda'a"),
        ("grn", "ñe’ẽ mba\ua78ce", "ñe'ẽ mba'e"),
        ("hau", "'ya'ya ƴaƴa ʼyaʼya", "ya'ya ya'ya ya'ya"),
        ("uz", "tog‘ 'uning' o't", "tog' uning o't"),
        ("uz", "Европа, объект, цирк, милиция, мўъжиза", "yevropa obyekt sirk militsiya mo'jiza"),
        ("tr", "IŞIK İzmir'de", "ışık izmir de"),
        ("fa", "می\u200cروم", "میروم"),
        ("am", "ሰላም፡ዓለም።", "ሰላም አለም"),
        (None, "foot\xadball wa\u200bter \u200fﬁne ＣＡＦÉ", "football water fine café"),
        ("zh", "要求‘重写’Debian的软件", "要求 重写 debian 的 软件"),
        ("ja", "経済 銀行", "経済 銀行"),
    ],
)
def test_rules_of_each_language(language, text, expected):
    assert tokenise(text, language) == expected.split()


def test_normalising_twice_changes_nothing():
    for text, language in strings(AWKWARD):
        once = normalise(text, language)
        assert normalise(once, language) == once, (text, language)


def test_composition_and_invisible_characters_make_no_difference():
    for text, language in strings(AWKWARD):
        variant = "\u2060".join(unicodedata.normalize("NFD", text))
        assert tokenise(variant, language) == tokenise(text, language), (text, language)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_latin_1_text_is_cut_alike_beside_a_dash_that_latin_1_lacks(version):
    for alphabet in ("".join(map(chr, range(256))), "aeiyIlqk òÒãýÐ'`´\xad-"):
        for text, language in strings(alphabet):
            for code in (language, "ro"):
                expected = tokenise(f"{text} —", code, version)
                assert tokenise(text, code, version) == expected, (text, code)


def test_every_token_is_found_under_its_own_normal_form():
    for text, language in strings(AWKWARD):
        tokens = tokenise(text, language)
        assert [normalise(token, language) for token in tokens] == tokens, (text, language)


def test_tokens_agree_with_a_plain_pattern():
    for text, _ in strings("aZ9 _.,\n«—é\u0301कि।\xa0²😀\ud800"):
        plain = unicodedata.normalize("NFC", text.lower())
        assert tokenise(text) == regex.findall(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*", plain), text


@pytest.mark.parametrize("code", ["", "english", "e", "12", "en/us", "中文"])
def test_nonsense_is_not_a_language(code):
    with pytest.raises(InputError, match="ISO 639"):
        language_code(code)


def test_a_script_with_no_segmenter_is_said_to_be_unsupported():
    with pytest.warns(InputWarning, match="not supported"):
        assert Corpus(["ꦲꦤꦕꦫꦏꦢꦠꦱꦮꦭꦥꦝꦗꦪꦚꦩꦒꦧꦛꦔ"]).tokens


def test_segmented_thai_is_accepted():
    assert Corpus(["ชาวนา ขาย ข้าว"], language="th").tokens == [["ชาวนา", "ขาย", "ข้าว"]]


@pytest.mark.parametrize(
    ("language", "listed", "written"),
    [("ara", "كِتَاب", "كتاب"), ("fa", "کتابی", "كتابي"), ("he", "סֵפֶר", "ספר")],
)
def test_a_dictionary_spelling_meets_the_one_in_running_text(language, listed, written):
    assert listed != written
    assert tokenise(listed, language) == tokenise(written, language) != []


def spellings(name):
    lines = (TEXTS.parent / "spelling" / f"{name}.tsv").read_text("utf-8").splitlines()
    return [tuple(line.split("\t")) for line in lines[1:]]


CODES = {
    "am": "amh amh_Ethi",
    "ar": "ara arb_Arab ar-EG aeb acm",
    "bn": "ben ben_Beng as",
    "el": "ell gre ell_Grek",
    "fa": "fas per pes_Arab fa-AF",
    "hi": "hin hin_Deva bho mr",
    "ml": "mal mal_Mlym",
    "ro": "ron rum mo mol ron_Latn",
    "ru": "rus ru-Cyrl",
    "sr": "srp sr-Latn srp_Cyrl hbs sh bs cnr",
    "uk": "ukr",
    "ur": "urd urd_Arab",
    "vi": "vie vie_Latn",
    "yo": "yor yor_Latn",
}
SAME = [
    ("ar", "مدرسة", "مدرسه"),
    ("ar", "ٱلله", "الله"),
    ("ar", "کتابی", "كتابي"),
    ("ar", "٢٠٢٤", "2024"),
    ("ur", "بچہ", "بچه"),
    ("ur", "کِتاب", "كتاب"),
    ("ckb", "کوردی", "كوردي"),
    ("ps", "کور", "كور"),
    ("am", "ሥራ", "ስራ"),
    ("am", "ሕዝብ", "ህዝብ"),
    ("am", "ዕድል", "እድል"),
    ("am", "ፆም", "ጾም"),
    ("hi", "हिन्दी", "हिंदी"),
    ("hi", "\u095eोन", "फोन"),
    ("hi", "आँख", "आंख"),
    ("ml", "അവൻ്റെ", "അവന്റെ"),
    ("ml", "പ\u0d57രൻ", "പ\u0d46\u0d57രന്\u200d"),
    ("sr", "ЏЕП", "ǆep"),
    ("sr", "хле\u030fб", "hleb"),
    ("sr", "vòda", "вода"),
    ("sr", "Њива", "Njiva"),
    ("ro", "ȘTIINȚĂ", "s\u0327tiinţă"),
    ("tr", "şeker", "șeker"),
    ("yo", "ẹ̀wà", "è\u0329wà"),
    ("vi", "khỏe", "khoẻ"),
    ("vi", "HỌA", "hoạ"),
    ("vi", "kỹ", "kĩ"),
    ("vi", "quý", "quí"),
    ("vi", "quý", "qúy"),
    ("ur", "ہوئے", "ہو\u06d3"),
    ("ru", "ёлка", "Елка"),
    ("ru", "а\u0300виаба\u0301за", "авиабаза"),
    ("be", "вада\u0301", "вада"),
    ("el", "Μάιος", "ΜΑΪΟΣ"),
    ("el", "πρωτεΐνη", "ΠΡΩΤΕΪΝΗ"),
    ("th", "น้ำ", "น\u0e4d\u0e49\u0e32"),
]
DIFFERENT = [
    ("ru", "все", "всё"),
    ("uk", "мої", "моі"),
    ("mk", "ѓон", "гон"),
    ("bg", "и", "ѝ"),
    ("sr", "ćelo", "čelo"),
    ("sr", "ћар", "цар"),
    ("el", "παιδάκια", "παϊδάκια"),
    ("yo", "ọkọ̀", "ọkọ́"),
    ("vi", "hòa", "hóa"),
    ("vi", "tay", "tai"),
    ("vi", "thúy", "thúi"),
    ("ro", "peste", "pește"),
    ("es", "año", "ano"),
    ("hi", "कल", "काल"),
    ("bn", "যা", "য়া"),
    ("ml", "അവന്", "അവൻ"),
    ("ti", "ሓደ", "ሃደ"),
    ("ps", "سړی", "سړي"),
    ("ur", "لڑکی", "لڑکے"),
    ("ur", "بہار", "بھار"),
    ("fa", "آب", "اب"),
]


@pytest.mark.parametrize(("language", "listed", "written"), spellings("variants") + SAME)
def test_ordinary_spellings_meet_under_every_code_of_the_language(language, listed, written):
    for code in [language, *CODES.get(language, "").split()]:
        assert tokenise(f"({written}) 1.", code) == [normalise(listed, code), "1"], code


@pytest.mark.parametrize(("language", "one", "other"), spellings("different_words") + DIFFERENT)
def test_words_that_differ_by_a_mark_stay_different(language, one, other):
    for code in [None, language, *CODES.get(language, "").split()]:
        assert tokenise(one, code) != tokenise(other, code), code


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("tha", "ชาวนา ขาย ข้าว ที่ ตลาด"),
        (None, "ชาวนา ขาย ข้าว ที่ ตลาด"),
        ("jpn_Jpan", "銀行 は 市場 と 経済 の ニュース"),
        ("km", "ខ្ញុំ ទៅ ផ្សារ"),
        ("lao", "ຂ້ອຍ ໄປ ຕະຫຼາດ"),
        ("mya_Mymr", "ကျွန် တော် ထ မင်း စား တယ် ကမ္ဘာ"),
        ("shn", "မၢၵ်ႇ ၼင် လွမ်ႊ"),
        ("bo", "ཁོ འི"),
    ],
)
def test_unspaced_scripts_are_cut(language, words):
    assert Corpus([words.replace(" ", "")], language=language).tokens == [words.split()]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<p>Soup &amp; bread at the caf&eacute;</p>", "soup bread at the café"),
        ("market&nbsp;fell<br/>again https://example.org/news?id=7", "market fell again"),
        ("A <a href='https://example.org/live'>match</a>, caf&#233;", "a match café"),
        ("Rates < 3 and prices > 5, a <b and c> d, R&D", "rates 3 and prices 5 a b and c d r d"),
        ("&lt;p&gt;<B>S</B>oup &amp;amp; rice www.example.org", "soup rice"),
        ("Www.example.org rice HTTPS://EXAMPLE.ORG/A", "rice"),
        ("<style>p {color: red}</style><!-- note -->rice<script>var x</script>", "rice"),
    ],
)
def test_tags_entities_and_links_are_not_words(text, words):
    assert tokenise(text) == words.split()


def test_version_1_gives_the_tokens_that_stored_models_were_trained_on():
    alphabet = AWKWARD + "<>&;/\u200dाज़्ँതന്ത্يكىأَ٢ᐁάşòaขาวがሐ"
    languages = [None, "fr", "uz", "tr", "ha", "ja", "ar", "arz", "fa", "prs", "he", "hi", "sr"]
    rng = random.Random(1)
    tokens = [
        tokenise("".join(alphabet[int(rng.random() * len(alphabet))] for _ in range(8)), code, 1)
        for code in languages * 300
    ]
    # The digest was made by the tokeniser that wrote model files of version 1.
    assert hashlib.sha256(ascii(tokens).encode()).hexdigest()[:16] == "ffeb8ea9dec73d85"


def test_version_1_still_warns_of_unspaced_text_and_a_later_version_is_refused():
    with pytest.warns(InputWarning, match="train it again"):
        warn_if_unspaced(["ชาวนาขายข้าวที่ตลาดในเมือง"], 1)
    with pytest.raises(InputError, match="upgrade"):
        tokenise("agua", "es", VERSION + 1)


TYPED = [
    ("km", "ស្ត្រី", "ស\u17d2រ\u17d2ត\u17b8"),
    ("km", "ស្រែ", "ស\u17c2\u17d2រ"),
    ("km", "ខ្ញុំ", "ខ\u17d2ញ\u17c6\u17bb"),
    ("km", "ចាំ", "ច\u17c6\u17b6"),
    ("km", "ដើម", "ដ\u17c1\u17b8ម"),
    ("km", "គោ", "គ\u17b6\u17c1"),
    ("km", "ស៊ី", "ស\u17bb\u17b8"),
    ("km", "ញ៉ាំ", "ញ\u17bb\u17b6\u17c6"),
    ("km", "ស្តាប់", "ស\u17d2ដាប់"),
    ("km", "កណ្ដាល", "កណ\u17d2តាល"),
    ("km", "ទឹក", "ទ\u17b9\u17b9ក"),
    ("km", "ឱ្យ", "ឲ្យ"),
    ("my", "ဝယ်", "၀ယ်"),
    ("my", "ဘဝ", "ဘ၀"),
    ("my", "ရေ", "၇ေ"),
    ("my", "၂၀၁၉", "၂ဝ၁၉"),
    ("my", "၎င်း", "၄င်း"),
    ("my", "ကို", "က\u102f\u102d"),
    ("my", "လို့", "လ\u102d\u1037\u102f"),
    ("my", "ရွှေ", "ရ\u1031\u103e\u103d"),
    ("my", "ယာဉ်", "ယာဥ်"),
    ("my", "ဈေး", "စ\u103bေး"),
    ("my", "ပေါ်", "ပေ\u102c\u103a"),
    ("shn", "ဝၼ်း", "၀ၼ်း"),
    ("lo", "ໂຮງໝໍ", "ໂຮງຫມໍ"),
    ("lo", "ໜອງ", "ຫນອງ"),
    ("lo", "ຫຼາຍ", "ຫລາຍ"),
    ("lo", "ບໍ່", "ບ\u0ec8\u0ecd"),
    ("lo", "ນ້ຳ", "ນ\u0ecd\u0eb2\u0ec9"),
    ("th", "ที่", "ท\u0e48\u0e35"),
    ("th", "น้ำ", "น\u0e33\u0e49"),
    ("tw", "ɛkɔm", "εkכm"),
    ("tw", "ɛkɔm", "ԑkͻm"),
    ("tw", "ɛkɔm sɛ wɔ", "3k)m s3 w)"),
    ("ee", "dukɔ", "dukᴐ"),
    ("kr", "dəro kəla", "dǝro kәla"),
    ("aka", "mepɛ", "mepє"),
    ("ln", "mɛ\u0301sa", "mέsa"),
    ("ee", "ɖevi", "Ðevi"),
    ("ewe", "ʋu ŋutsu", "υu ηutsu"),
    ("kab", "taɣma", "taγma"),
]


@pytest.mark.parametrize(("language", "listed", "typed"), TYPED)
def test_a_word_as_people_type_it_is_the_listed_word(language, listed, typed):
    assert tokenise(typed, language) == tokenise(listed, language) == tokenise(listed, language, 2)
    assert tokenise(typed, language, 2) != tokenise(listed, language, 2)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("my", "၁၀ယောက် ၁,၀၀၀ကျပ် ဖုန်း၀၉ ၁၀း၀၀နာရီ ၇ရက် ၃ဝက် ၀ ယောက်ျား ကျွန်ုပ် သမ္ပာ"),
        ("tw", "νερό כלב ε 3 (nsuo) 2023 13th 3rd"),
        ("el", "Tεστ νερό"),
        ("he", "כiPhone"),
        ("es", "IFNγ εmax mp3 a) ð"),
        ("is", "Ðað"),
        (None, "εmo"),
    ],
)
def test_what_is_meant_as_it_stands_is_cut_as_before(language, text):
    assert tokenise(text, language) == tokenise(text, language, 2)


TYPING = {
    "km": "សញណកតដរ\u17d2\u17c1\u17b8\u17b6\u17bb\u17c6\u17ca ",
    "my": "စဥပဝ၀၁၇\u103b\u1031\u102c\u102d\u102f\u1037\u1038\u103a ",
    "lo": "ຫມນລ\u0ebc\u0eb4\u0ec8\u0ecd\u0eb2\u0eb3 ",
    "ee": "aεέכνÐ3()\u0301 '",
}


def typed_at_random(language):
    rng, alphabet = random.Random(2), TYPING[language]
    return [
        "".join(alphabet[int(rng.random() * len(alphabet))] for _ in range(6)) for _ in range(500)
    ]


@pytest.mark.parametrize("language", TYPING)
def test_mending_the_typing_twice_changes_nothing(language):
    for text in typed_at_random(language):
        once = normalise(text, language)
        assert normalise(once, language) == once, ascii(text)


def test_version_2_gives_the_tokens_that_stored_models_were_trained_on():
    forms = [normalise(text, code, 2) for code in TYPING for text in typed_at_random(code)]
    # The digest was made by the release whose tokeniser was version 2.
    assert hashlib.sha256(ascii(forms).encode()).hexdigest()[:16] == "f438becc8353e998"


@pytest.mark.parametrize("text", ["ေဆး႐ုံမွာ ေရမရွိဘူး", "႐ြာမွာ ေရႀကီးေနတယ္", "ဆန္ဝယ္မယ္"])
def test_zawgyi_is_named_wherever_it_stands_in_a_file(text):
    others = ["rice"] * 50 + ["ဆေးရုံမှာ ရေမရှိဘူး ကမ္ဘာ သင်္ဘော", "ႁဝ်း ႄလႈ"]
    warn_if_unspaced(others)
    with pytest.warns(InputWarning, match="Zawgyi"):
        assert Corpus([*others, text], language="my").tokens
