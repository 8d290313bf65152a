#include "core/tap/command_recorder.h"

#include "core/format_message.h"
#include "core/journal/clock.h"
#include "core/journal/framer.h"
#include "core/json/text.h"

#include <utility>

namespace sightglass {
namespace {

constexpr int64_t programLink = 1;
constexpr int64_t errorLink = 2;

} // namespace

CommandRecorder::CommandRecorder(ProcessRequest request, Handler handle)
    : m_request(std::move(request))
    , m_handle(std::move(handle))
{
    report(programLink, spawnEntryOf(m_request, *m_secrets));
    report(errorLink, errorEntryOf(m_request));
}

void CommandRecorder::take(StandardStream stream, std::string_view bytes)
{
    if (m_hasEnded)
        return;
    m_byteCount += bytes.size();
    if (m_byteCount > m_request.maxOutputMebibytes << 20)
        return reportEnd({Entry::End::How::Lost,
                          formatMessage(QObject::tr("What passed after the first %1 MiB was not recorded."),
                                        m_request.maxOutputMebibytes),
                          Entry::End::Cause::TooLarge});
    if (stream != StandardStream::Input)
        return report(stream == StandardStream::Output ? programLink : errorLink,
                      Entry::Data{std::string(bytes)});
    for (size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
        m_unfinishedLine += bytes.substr(0, end + 1);
        reportInput(std::exchange(m_unfinishedLine, {}));
        bytes.remove_prefix(end + 1);
    }
    m_unfinishedLine += bytes;
    if (m_unfinishedLine.size() > maxFrameBytes)
        reportInput(std::exchange(m_unfinishedLine, {}));
}

void CommandRecorder::finish(const Result<ProgramEnd> &end)
{
    if (m_hasEnded)
        return;
    if (!m_unfinishedLine.empty())
        reportInput(std::exchange(m_unfinishedLine, {}));
    if (!end)
        reportEnd({Entry::End::How::Lost, end.error().message, Entry::End::Cause::NeverConnected});
    else if (end->wasSignalled)
        reportEnd({Entry::End::How::Closed});
    else
        reportEnd(endOfProgram(m_request, end->signal == 0 ? std::optional(end->exitCode) : std::nullopt));
}

// An editor hands the agent the keys of its tool servers.
void CommandRecorder::reportInput(const std::string &text)
{
    bool hasCredentials = false;
    const Json masked = replaceCredentials(Json::parseOrAbsent(text), [&](const Secret &secret) {
        m_secrets->add(secret);
        // A server that refuses it tends to repeat the token alone.
        if (const std::string &value = secret.value.string(); value.starts_with("Bearer "))
            m_secrets->add({secret.name, value.substr(value.find(' ') + 1)});
        hasCredentials = true;
        return maskedValue;
    });
    report(programLink, Entry::Sent{hasCredentials ? masked.serialize() + '\n' : toValidUtf8(text)});
}

void CommandRecorder::reportEnd(Entry::End end)
{
    report(errorLink, Entry::End{});
    report(programLink, std::move(end));
    m_hasEnded = true;
}

void CommandRecorder::report(int64_t link, Entry::Content content)
{
    Masker &masker = link == programLink ? m_masker : m_errorMasker;
    for (const Entry &entry : masker.take({currentTime(), link, std::move(content)}))
        m_handle(entry);
}

} // namespace sightglass
