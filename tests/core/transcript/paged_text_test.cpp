#include "core/json/text.h"
#include "core/reducers/held_message.h"
#include "core/text/text_page.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

#include <array>
#include <future>

using namespace sightglass;

namespace {

std::string countingText(size_t size)
{
    std::string text;
    while (text.size() < size)
        text += std::to_string(text.size()) + ' ';
    return text.substr(0, size);
}

void emptyTheCache()
{
    const PagedText filler(std::string(TextPage::cacheSize + TextPage::fullSize, 'x'));
}

} // namespace

class PagedTextTest : public QObject
{
    Q_OBJECT

private slots:
    void copiesBehaveAsStringsOfTheirOwn()
    {
        QRandomGenerator random(3);
        const std::string source = countingText(3 * TextPage::fullSize);
        const auto someText = [&]() -> std::string {
            const auto sizes = std::to_array<size_t>({0, 5, 900, 20'000, TextPage::fullSize, 150'000});
            const int kind = random.bounded(8);
            return kind == 6 ? "\xED\xA0\xBD"
                 : kind == 7 ? "\xED\xBA\x80!"
                             : source.substr(random.bounded(1000), sizes.at(kind));
        };
        std::array<std::pair<PagedText, std::string>, 4> texts;
        for (int step = 0; step < 1500; ++step) {
            auto &[text, expected] = texts.at(random.bounded(4));
            const auto [other, otherExpected] = texts.at(random.bounded(4));
            const size_t from = random.bounded(2) * random.bounded(int(other.size()) + 1);
            const size_t count = random.bounded(200'000);
            const std::string more = someText();
            switch (random.bounded(7)) {
            case 0:
                text = expected = more;
                break;
            case 1:
                text = other;
                expected = otherExpected;
                break;
            case 2:
                text = other.slice(from, count);
                expected = otherExpected.substr(from, count);
                break;
            case 3:
                text.seal();
                break;
            case 4:
                QCOMPARE(text.extend(other.slice(from)), appendText(expected, otherExpected.substr(from)));
                break;
            default:
                QCOMPARE(text.append(more), appendText(expected, more));
            }
            if (step % 300 == 0)
                emptyTheCache();
            QCOMPARE(text == other, expected == otherExpected);
            QCOMPARE(text.startsWith(other), expected.starts_with(otherExpected));
            for (const auto &[each, eachExpected] : texts)
                QVERIFY(each.read() == eachExpected);
        }
    }

    void isReadWhileAnotherThreadAppends()
    {
        const std::string source = countingText(TextPage::cacheSize + 10 * TextPage::fullSize);
        PagedText growing;
        std::vector<std::future<bool>> readers;
        for (size_t step = 0; growing.size() < source.size(); ++step) {
            growing.append(std::string_view(source).substr(growing.size(), 10'000));
            if (step % 200 == 0)
                readers.push_back(std::async(std::launch::async, [&source, copy = growing] {
                    return copy == std::string_view(source).substr(0, copy.size());
                }));
        }
        growing.seal();
        for (std::future<bool> &reader : readers)
            QVERIFY(reader.get());
        QVERIFY(growing == source);
    }

    void opensBetweenCharacters()
    {
        QCOMPARE(PagedText("a日本").opening(6), "a日");
        QCOMPARE(PagedText("a日本").opening(7), "a日本");
    }

    void packsAMessageWithoutChangingIt_data()
    {
        QTest::addColumn<std::string>("content");
        const std::string words = countingText(500);
        QTest::newRow("short") << std::string("\"Hi \\ud83d\"");
        QTest::newRow("as its row shows it") << '"' + words + '"';
        QTest::newRow("not as its row shows it") << "\"<think>" + words + '"';
        QTest::newRow("parts") << "[{\"text\":\"" + words + "\",\"n\":1.50}]";
        QTest::newRow("too deep to parse in a message")
            << std::string(Json::maxDepth, '[') + std::string(Json::maxDepth, ']');
    }
    void packsAMessageWithoutChangingIt()
    {
        QFETCH(std::string, content);
        const std::string words = countingText(500);
        const auto callWith = [](const char *id, const std::string &arguments) {
            return Json::object({{"id", id}, {"function", Json::object({{"arguments", arguments}})}});
        };
        const Json message =
            Json::object({{"role", "assistant"},
                          {"content", *Json::parse(content)},
                          {"toolCalls", Json::array({callWith("a", "{}"), callWith("b", words + "\xFF")})}});
        HeldMessage held(message);
        held.pack({words, "{}", words});
        emptyTheCache();
        QVERIFY(held.role().is("assistant"));
        QCOMPARE(held.copy().serialize(), message.serialize());
        QCOMPARE(held.call("b")["function"]["arguments"].string(), words + "\xFF");
        QCOMPARE(held.json().serialize(), message.serialize());
    }
};

SIGHTGLASS_TEST(PagedTextTest)
#include "paged_text_test.moc"
