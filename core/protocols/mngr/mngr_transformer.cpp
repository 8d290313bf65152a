#include "core/protocols/mngr/mngr_transformer.h"

#include "core/overloaded.h"
#include "core/protocols/mngr/folder_reader.h"
#include "core/protocols/mngr/server_reader.h"
#include "core/protocols/mngr/vocabulary.h"

namespace sightglass::mngr {
namespace {

bool isOfServer(const Json &frame)
{
    const Json &type = frame["type"];
    return frame["event_id"].exists() || frame["events"].isArray() || type.is("assistant_streaming")
        || type.is("agents_updated") || type.is("applications_updated");
}

/// Hands each link to the reader of its route. One without a URL is a capture, and may hold the frames of
/// either.
class MngrTransformer : public Transformer
{
public:
    explicit MngrTransformer(Checker &checker)
        : m_out(checker)
    {
    }

    void push(const Entry &entry) override
    {
        const int64_t id = entry.link;
        const bool isFile = m_folder.follows(id);
        const Overloaded take{
            [&](const Entry::Request &request) {
                if (request.method == watchMethod)
                    m_folder.begin(id, request);
                else if (!request.url.empty())
                    m_server.begin(id, request);
            },
            [&](const Entry::Response &response) {
                isFile ? m_folder.respond(id, response) : m_server.respond(id, response.status);
            },
            [&](const Entry::Data &data) {
                if (isFile)
                    m_folder.read(id, data.bytes);
                else if (m_server.follows(id))
                    m_server.read(id, data.bytes);
                else
                    m_capture->feed(data.bytes, m_takeCaptured);
            },
            [&](const Entry::Reset &) {
                if (isFile)
                    m_folder.reset(id);
            },
            [&](const Entry::End &how) { isFile ? m_folder.end(id, how) : m_server.end(id, how); },
            [&](const Entry::GaveUp &how) { m_out.lose({ending::refused, how.reason}); },
            [](const auto &) {},
        };
        std::visit(take, entry.content);
    }

    void finish() override
    {
        m_capture->finish(m_takeCaptured);
        m_folder.finish();
        m_server.finish();
        m_view.finish();
    }

    Json bookmark() const override
    {
        return Json::object({{"events", m_server.bookmark()}, {"files", m_folder.bookmark()}});
    }

private:
    ObservedStream m_out;
    AgentView m_view{m_out};
    ServerReader m_server{m_out, m_view};
    FolderReader m_folder{m_out, m_view};
    std::unique_ptr<Framer> m_capture = makeTextFramer();
    const Framer::Handler m_takeCaptured = [this](const Frame &frame) {
        m_out.readSaved(frame, [this](const Json &json) {
            isOfServer(json) ? m_server.takeFrame(json) : m_folder.takeLine(json);
        });
    };
};

} // namespace

std::unique_ptr<Transformer> makeTransformer(Checker &checker)
{
    return std::make_unique<MngrTransformer>(checker);
}

Evidence weighFrame(std::string_view, const Json &frame)
{
    const Json &event = frame["events"].isArray() ? frame["events"].at(0) : frame;
    const bool fits = isOfSession(frame) || frame["type"].is("assistant_streaming")
                   || frame["type"].is("agents_updated")
                   || (event["event_id"].isString() && event["message_uuid"].isString());
    return fits ? Evidence::Some : Evidence::None;
}

} // namespace sightglass::mngr
