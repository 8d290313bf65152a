#include "core/protocols/protocol.h"

#include "core/clients/client.h"
#include "core/clients/messages.h"
#include "core/clients/settings.h"
#include "core/events/question_events.h"
#include "core/links/http_link.h"
#include "core/transformers/output.h"

#include <QPointer>

// A protocol that exists only to be added. A turn posts {chat, say, mood}, and is answered with JSON lines:
// {toy: "says", text}, {toy: "asks", text} and {toy: "done"}. An answer is posted meanwhile as {chat, pick}.
namespace sightglass::toy {
namespace {

constexpr Setting moodSetting = {
    .key = "mood",
    .label = "Mood",
    .option = "mood",
    .help = "The mood that the toy is to be in.",
    .fallback = R"("calm")",
};

constexpr auto questionId = "may-i";

Json options()
{
    using extension::OptionKind;
    using extension::QuestionOption;
    return Json::array(std::vector{valueOf(QuestionOption{"yes", "By all means", OptionKind::Approve}),
                                   valueOf(QuestionOption{"no", "Rather not", OptionKind::Reject})});
}

class ToyTransformer : public Transformer
{
public:
    explicit ToyTransformer(Checker &checker)
        : m_output(checker)
    {
    }

    void push(const Entry &entry) override
    {
        if (const auto *request = std::get_if<Entry::Request>(&entry.content)) {
            const Json body = Json::parseOrAbsent(request->body.value_or(""));
            body["pick"].exists() ? settle(body["pick"]) : begin(entry.link, body);
        } else if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
            m_framer->feed(data->bytes,
                           [this](const Frame &frame) { read(Json::parseOrAbsent(frame.data)); });
        } else if (std::holds_alternative<Entry::End>(entry.content) && entry.link == m_link) {
            finish();
        }
    }

    void finish() override
    {
        if (std::exchange(m_link, 0) != 0)
            m_output.checker().endResponse({.message = "The toy broke off."});
    }

private:
    void begin(int64_t link, const Json &body)
    {
        m_link = link;
        m_ids = {{"threadId", body["chat"]}, {"runId", std::to_string(link)}};
        m_output.checker().beginResponse(Event::make(EventType::RunRequested, m_ids));
        m_output.send(EventType::RunStarted, m_ids);
        say("user", body["say"]);
    }

    void read(const Json &line)
    {
        if (line["toy"].is("says"))
            say("assistant", line["text"]);
        else if (line["toy"].is("asks"))
            m_output.say(extension::QuestionAsked{questionId, line["text"].string(), {}, options()});
        else if (line["toy"].is("done"))
            m_output.send(EventType::RunFinished, m_ids);
    }

    void settle(const Json &option) { m_output.say(extension::QuestionSettled{questionId, option}); }

    void say(const char *role, const Json &text)
    {
        m_output.send(EventType::TextMessageChunk,
                      {{"messageId", std::to_string(++m_messages)}, {"role", role}, {"delta", text}});
    }

    Output m_output;
    std::unique_ptr<Framer> m_framer = makeJsonFramer();
    std::vector<Json::Member> m_ids;
    int64_t m_link = 0;
    int m_messages = 0;
};

class ToyClient : public Client
{
public:
    Result<> send(const History &history, const UserMessage &message) override
    {
        m_chat = history.threadId.empty() ? newId() : history.threadId;
        m_turn =
            post({{"say", message.text.toStdString()}, {"mood", moodSetting.valueIn(connection().settings)}});
        connect(m_turn, &Link::entryMade, this, [this] {
            if (!isBusy())
                emit finished();
        });
        return {};
    }

    Result<> reply(const Question &question, const Answer &answer) override
    {
        const Result<Json> option = payloadFor(question, answer);
        if (!option)
            return option.error();
        post({{"pick", *option}});
        return {};
    }

    void stop() override
    {
        if (m_turn)
            m_turn->close();
    }

    bool isBusy() const override { return m_turn && m_turn->isOpen(); }

private:
    HttpLink *post(std::vector<Json::Member> members)
    {
        members.push_back({"chat", m_chat});
        return open({.url = connection().url, .body = Json::object(std::move(members)).serialize()});
    }

    std::string m_chat;
    QPointer<HttpLink> m_turn;
};

} // namespace

std::vector<Protocol> describe()
{
    return {{
        .id = "toy",
        .title = "Toy",
        .settings = {&moodSetting},
        .makeTransformer = [](Checker &checker) -> std::unique_ptr<Transformer> {
            return std::make_unique<ToyTransformer>(checker);
        },
        .matchThread = [](const Entry::Request &, const Json &body) -> std::optional<ThreadMatch> {
            if (!body["chat"].isString())
                return std::nullopt;
            return ThreadMatch{body["chat"].string(), body["say"].exists()};
        },
        .weighFrame =
            [](std::string_view, const Json &frame) {
                return frame["toy"].exists() ? Evidence::Strong : Evidence::None;
            },
        .makeClient = makeClientOf<ToyClient>,
    }};
}

} // namespace sightglass::toy
