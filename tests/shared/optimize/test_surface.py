import pytest

import comprehensum as cs


@pytest.mark.parametrize("text", ["بارش شروع ہو گئی۔ دریا میں پانی بڑھ گیا۔", "ዝናብ መጣል ጀመረ። ወንዙ ሞልቶ ፈሰሰ።"])
def test_every_scripts_full_stop_keeps_a_paragraph_together(text):
    summary = cs.summarize(text)
    assert (len(summary.sentences), summary.text) == (2, text)


def test_a_wide_stop_is_followed_by_no_space():
    text = "窑炉周一点火。工人说：“温度正常。”周三出窑。"
    assert cs.summarize(text, "lead").text == text
