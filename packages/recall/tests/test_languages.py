import pytest

from rem_reflect.recall import Lesson, Memory, bearing, fitting, prompt_terms, search_terms

FOUND_BY = {
    "We validate the payload before it is compressed.": ["validation", "compression"],
    "Authorization happens in the gateway.": ["authorize", "authorisation"],
    "Die Bestellungen der Kunden liegen im Archiv.": ["Bestellung", "Kunde"],
    "Größere Änderungen brauchen zwei Prüfer.": ["Anderung", "Aenderung", "prufer"],
    "Las notificaciones se envían por la mañana.": ["notificación", "notificacion", "manana", "enviar"],
    "As permissões ficam na configuração.": ["permissão", "permissao", "configuracoes"],
    "Les journaux sont déployés le mardi.": ["journal", "déployer", "deployes"],
    "Le fatture partono ogni lunedì.": ["fattura", "lunedi"],
    "Hasła użytkowników są w sejfie.": ["hasło", "hasla", "użytkownik"],
    "Yedekler İstanbul'da tutulur.": ["yedek", "istanbul"],
    "Dữ liệu được sao lưu.": ["du lieu"],
    "Отчёты хранятся на сервере.": ["отчет", "серверы"],
    "Міграції запускає черговий.": ["міграція"],
    "Οι πληρωμές γίνονται αυτόματα.": ["πληρωμή", "πληρωμη"],
    "تُرسل الفاتورة إلى المستخدمين": ["فاتورة", "مستخدم", "ترسل"],
    "השרתים נמצאים בחיפה": ["שרת", "חיפה"],
    "पुरानी फाइलों को हटाना है।": ["फाइल", "फाइलें"],
    "সার্ভারের চাবি ভল্টে আছে।": ["সার্ভার", "চাবি", "ভল্ট"],
    "கோப்புகள் தரவுத்தளத்தில் உள்ளன.": ["கோப்பு", "தரவுத்தளம்"],
    "సర్వర్లో నివేదికలు ఉన్నాయి.": ["సర్వర్", "నివేదిక"],
    "สำรองฐานข้อมูลและไฟล์ทุกคืน": ["ฐานข้อมูล", "ไฟล์", "สำรอง"],
    "키를 서버에서 값이 바뀔 때 교체한다": ["키", "서버는", "값을"],
    "The port of the car service is planned.": ["ports"],
}
UNRELATED = (
    "Kalender|la puerta|der Drucker|на календаре|किताब में|ক্যালেন্ডার|في التقويم|ปฏิทิน|집에서|carer|portal|plant"
)


def found(query):
    asked = set(search_terms(query, is_query=True))
    return [fact for fact in FOUND_BY if asked.intersection(search_terms(fact))]


@pytest.mark.parametrize(("fact", "query"), [(fact, each) for fact in FOUND_BY for each in FOUND_BY[fact]])
def test_another_form_of_a_word_finds_its_fact_and_no_other(fact, query):
    assert found(query) == [fact]


@pytest.mark.parametrize("query", UNRELATED.split("|"))
def test_small_words_and_lookalikes_find_nothing(query):
    assert found(query) == []


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("Wo ist die Bestellung von dem Kunden?", ["Die Bestellungen der Kunden liegen im Archiv."]),
        ("Wo ist die Bestellung?", []),
        ("Die Farbe der Knöpfe im Menü", []),
        ("где на серверах лежит отчет", ["Отчёты хранятся на сервере."]),
        ("add validation and compression", ["We validate the payload before it is compressed."]),
        ("สำรองฐานข้อมูลเมื่อไหร่", ["สำรองฐานข้อมูลและไฟล์ทุกคืน"]),
        ("ช่วยเปลี่ยนสีของปุ่มและเมนู", []),
    ],
)
def test_a_prompt_needs_two_words_of_a_memory_in_any_language(prompt, expected):
    memories = [Memory(fact, fact, "fact") for fact in FOUND_BY]
    assert [each.text for each in bearing(memories, prompt_terms(prompt))] == expected


def test_a_root_alone_does_not_bring_a_lesson():
    lessons = [Lesson("L-1", "adding an import", "Keep imports sorted.")]
    assert fitting(lessons, prompt_terms("this is important")) == []
    assert fitting(lessons, prompt_terms("fix the imports")) == lessons
